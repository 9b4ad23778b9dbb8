import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
  appendLineSync,
  parseJson,
  Queue,
  type Delivery,
  type DeviceEvent,
  type Element,
  type Point,
  type ResolvedTarget,
} from '@thumbwright/core';
import { Secrets } from '@thumbwright/policy';
import { lockDevice, socketFor } from '../leases/device-lock.ts';
import { quotesApp, withoutAppMessages } from './app-messages.ts';
import { prune } from './prune.ts';

export interface TracedTarget extends Omit<ResolvedTarget, 'picture'> {
  /** The name of the artifact that holds its picture. */
  artifact?: string;
}

/** One call. The element is described so that it can be found again without its ref. */
export interface Step {
  tool: string;
  /** With secrets masked. */
  args: Record<string, unknown>;
  /** Finds its arguments for an export, in the process that made the call. */
  key?: string;
  /** The tool that it was a step of. */
  within?: string;
  /** The session's name, as others see it. */
  caller?: string;
  /** A person did it, at a console. */
  operator?: boolean;
  device?: string;
  display?: number;
  durationMs: number;
  summary?: string;
  verdict?: string;
  /** The package that it launched. */
  app?: string;
  /** The app began again from its first screen. */
  restarted?: boolean;
  element?: Pick<Element, 'ref' | 'role' | 'label' | 'id' | 'anchor' | 'bounds' | 'source'>;
  /** What each target stood for. */
  aims?: TracedTarget[];
  /** Absent for a call that changes nothing on the device. */
  changes?: boolean;
  /** The screenshot that it took. */
  frame?: string;
  /** It failed as it was written, and the steps just before this one did its work. */
  healed?: boolean;
  error?: { code: string; message: string; delivery?: Delivery };
}

/** The picture after a step, with the display's size, or why there is none. */
export type TracedScreen = { file: string; width: number; height: number } | { withheld: string };

/** What a trace holds of a step for the page of its session, and the audit log does not. */
export interface StepDetails {
  /** Names the call, for its steps' `parent`. */
  call?: string;
  parent?: string;
  /** The program that made the call, by its own account. */
  client?: string;
  /** The package that was in front afterwards. */
  front?: string;
  /** Where a tap went. */
  point?: Point;
  events?: DeviceEvent[];
  /** What the reply of a failed suite said of its cases. Its calls do not show which of them counted. */
  failures?: string[];
  /** Its process holds a secret, which the others that write to this trace cannot mask. */
  hasSecrets?: boolean;
  /** Its arguments were refused, so nothing ran. Only their names are kept. */
  invalid?: boolean;
  screen?: TracedScreen;
}

/** A session listens here from its first step to its end, which tells that it still runs. */
export const presenceSocket = (session: string): string => socketFor(`session ${session}`);

const VERSION = 1;
/** Past this many steps, the oldest keep only their masked arguments. */
const MAX_IN_MEMORY = 1000;

/** A session's steps, a line of JSON each. Failing to write it never fails a call. */
export class Trace {
  readonly path: string;
  /** Every text that this process has masked as typed, also one whose field is unknown or whose call failed. */
  readonly typed = new Secrets();
  readonly #writer = randomUUID().slice(-12);
  readonly #maxBytes: number;
  readonly #onError: (error: unknown) => void;
  readonly #writes = new Queue();
  readonly #exported = new Map<string, Step['args']>();
  #size: number | undefined;
  #stopListening: (() => Promise<void>) | undefined;
  #closed = false;
  #othersHaveSecrets = false;

  constructor(path: string, maxBytes: number, onError: (error: unknown) => void) {
    this.path = path;
    this.#maxBytes = maxBytes;
    this.#onError = onError;
  }

  /** `later` is called once the reply is on its way. `exported` is never written down. */
  add(
    { hasSecrets, ...step }: Step & StepDetails,
    later?: () => Promise<Pick<Step & StepDetails, 'aims' | 'screen'>>,
    exported?: Step['args'],
  ): void {
    const key = exported && this.remember(exported);
    const head = { version: VERSION, time: new Date().toISOString(), key };
    const secretsOf = hasSecrets ? this.#writer : undefined;
    const write = async (): Promise<void> => {
      await setImmediate();
      const more = await later?.().catch(this.#onError);
      await this.#listen();
      // A person at a console types key by key, so no process knows the whole of their password.
      const unsafe = quotesApp(step) && (step.operator || (await this.#sharesWithSecrets()));
      const kept = unsafe ? withoutAppMessages(step) : step;
      await this.#append(JSON.stringify({ ...head, ...kept, ...more, secretsOf }));
    };
    this.#writes.run(write).catch(this.#onError);
  }

  /** The step's arguments for an export: unmasked as far as its tool allows, if this process remembers them. */
  exportedArgs({ key, args }: Step): Step['args'] {
    return this.#exported.get(key ?? '') ?? args;
  }

  /** All that is remembered, for a process that shares this trace. */
  get exported(): [key: string, args: Step['args']][] {
    return [...this.#exported];
  }

  flush(): Promise<void> {
    return this.#writes.run(() => Promise.resolve());
  }

  /** Writes out what is left, and ends the session for `thumbwright trace`. */
  close(): Promise<void> {
    this.#closed = true;
    return this.#writes.run(async () => {
      await this.#stopListening?.();
      this.#stopListening = undefined;
    });
  }

  /** Every step that is still on disk, oldest first. A line that cannot be read is counted, not fatal. */
  async read(): Promise<{ steps: Step[]; unreadable: number }> {
    await this.flush();
    const texts = await this.#parts();
    const lines = texts.flatMap((text) => text.split('\n')).filter((line) => line !== '');
    const steps = lines.flatMap(parseStep);
    const unreadable = lines.length - steps.length;
    return { steps: steps.filter(({ invalid }) => !invalid), unreadable };
  }

  remember(args: Step['args'], key: string = randomUUID()): string {
    this.#exported.set(key, args);
    const [oldest = ''] = this.#exported.keys();
    if (this.#exported.size > MAX_IN_MEMORY) this.#exported.delete(oldest);
    return key;
  }

  /** The text of each of its files, oldest first. */
  async #parts(): Promise<string[]> {
    const folder = dirname(this.path);
    const stem = `${basename(this.path, '.jsonl')}.`;
    // A rotated part has the time in its name, and digits sort before "jsonl".
    const files = (await readdir(folder).catch(() => [])).filter((name) => name.startsWith(stem));
    return Promise.all(
      files.sort().map((name) => readFile(join(folder, name), 'utf8').catch(() => 'lost')),
    );
  }

  /** Whether another process of the session, such as an earlier command, has held a secret. */
  async #sharesWithSecrets(): Promise<boolean> {
    const ofOthers = new RegExp(`"secretsOf":"(?!${this.#writer})`);
    this.#othersHaveSecrets ||= (await this.#parts()).some((text) => ofOthers.test(text));
    return this.#othersHaveSecrets;
  }

  /** A server and its agent's commands share a trace, so another process may be listening already. */
  async #listen(): Promise<void> {
    if (this.#closed) return;
    const name = basename(this.path, '.jsonl');
    this.#stopListening ??= await lockDevice(name, presenceSocket(name), () => ({
      name,
      freeInMs: 0,
    })).catch(() => undefined);
  }

  async #append(line: string): Promise<void> {
    const share = this.#maxBytes / 2;
    if (this.#size !== undefined && this.#size > share) {
      // The file is rotated, so that pruning can delete its older part.
      await rename(this.path, this.path.replace(/\.jsonl$/, `.${Date.now()}.jsonl`));
      this.#size = undefined;
    }
    if (this.#size === undefined) {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      await prune(dirname(this.path), share, this.path);
    }
    appendLineSync(this.path, line);
    this.#size = (await stat(this.path)).size;
  }
}

function parseStep(line: string): (Step & StepDetails)[] {
  const step = parseJson(line) as (Step & { version?: number }) | undefined;
  return step?.version === VERSION && typeof step.tool === 'string' && step.args ? [step] : [];
}
