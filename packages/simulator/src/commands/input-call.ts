import type { Context } from '../shell/command.ts';

/** One call of `input`, after its source and display have been read. */
export interface InputCall extends Context {
  name: string;
  source?: string;
  displayId?: number;
}

export type InputCommand = (args: string[], call: InputCall) => void | Promise<void>;
