import type { Script } from '../types.ts';

/** The JavaScript of one flow, whose variables and `output` last until it is closed. */
export interface Scripts {
  /** Replaces each `${…}` with its value. */
  interpolate(text: string): Promise<string>;
  /** Runs a file of `runScript`, which alone sees `env`. */
  run(script: Script, env: Record<string, string>): Promise<void>;
  define(name: string, value: string): Promise<void>;
  /** What `work` defines is gone when it ends, as for a subflow. */
  scoped<T>(work: () => Promise<T>): Promise<T>;
  /** `maestro.copiedText`. */
  copiedText: string | undefined;
  /** What `console.log` has written since the last call. */
  takeLogs(): string[];
  close(): Promise<void>;
}
