import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Queue, ThumbwrightError, writeFileAtomic } from '@thumbwright/core';

/** What an approval covers. If any of it differs, it is another call. */
export interface ApprovalSubject {
  tool: string;
  device?: string;
  args: Record<string, unknown>;
  /** The digest of the whole arguments, when `args` leaves out their secrets. */
  argsDigest?: string;
  /** On a rig, the name of the token that made the call. */
  requester?: string;
  /** What the call would do, in words. */
  preview: string;
  /** Who asked, for the person who answers. An approval does not depend on it. */
  asker?: { session: string; name: string; client?: string };
}

export interface Answer {
  approve: boolean;
  /** Where it was given. */
  by: 'console' | 'terminal';
  /** The name of the operator's token, or of the user on this machine. */
  operator?: string;
}

export interface ApprovalRequest extends ApprovalSubject {
  id: string;
  /** How long the request is valid, and then how long its approval is. */
  lifeMs: number;
  expires: number;
}

interface Stored extends ApprovalRequest {
  version: number;
  nonce: string;
  answer?: Answer;
}

/** `asked`: a preview was given. `granted`: a person said yes. `denied`: a person said no. */
type Stage = 'asked' | 'granted' | 'denied';

const VERSION = 1;
/** How long a denial still stands once the call has been repeated. */
const DENIED_MS = 60_000;
const BY_TERMINAL: Answer = { approve: true, by: 'terminal' };
const SWEEP_AFTER_MS = 86_400_000;

/** Requests and approvals as files in one folder, so that a person can answer from another process. */
export class Approvals {
  readonly #folder: string;
  /** Of two answers at once, the second can then learn what the first was. */
  readonly #answering = new Queue();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Gives the request's id, which is the same for the same subject. `lifeMs` is under a day. */
  async request(subject: ApprovalSubject, lifeMs: number): Promise<string> {
    await this.#write(subject, 'asked', lifeMs);
    await this.#sweep();
    return idOf(subject);
  }

  /** The requests that await an answer, the first to expire first. */
  async pending(): Promise<ApprovalRequest[]> {
    const names = await readdir(this.#folder).catch(() => []);
    const found = await Promise.all(
      names
        .filter((name) => name.endsWith('.asked'))
        .map((name) => this.#read(join(this.#folder, name))),
    );
    return found.filter((each) => each !== undefined).sort((a, b) => a.expires - b.expires);
  }

  /** Gives false when the request has expired, or was answered meanwhile. */
  answer(request: ApprovalRequest, answer: Answer): Promise<boolean> {
    return this.#answering.run(async () => {
      if (!(await this.take(request, 'asked'))) return false;
      await this.#write(request, answer.approve ? 'granted' : 'denied', request.lifeMs, answer);
      // The call may have been repeated between those two steps.
      await this.take(request, 'asked');
      return true;
    });
  }

  /** The answer that stands for a request. It is not used up. */
  answerTo(id: string): Promise<(Answer & Pick<ApprovalSubject, 'device'>) | undefined> {
    return this.#answering.run(async () => {
      const names = await readdir(this.#folder).catch(() => []);
      for (const name of names.filter((each) => each.startsWith(id)).sort()) {
        const stored = await this.#read(join(this.#folder, name));
        if (stored?.id === id && stored.answer) return { ...stored.answer, device: stored.device };
      }
      return undefined;
    });
  }

  /** The answer for a call that is made again. A yes is used up, and a no stands for another minute. */
  async collect(subject: ApprovalSubject): Promise<Answer | undefined> {
    const denied = await this.#read(this.#path(subject, 'denied'));
    if (denied) {
      if (denied.lifeMs > DENIED_MS) await this.#write(denied, 'denied', DENIED_MS, denied.answer);
      return denied.answer;
    }
    const granted = await this.#read(this.#path(subject, 'granted'));
    if (!granted || !(await this.take(subject, 'granted'))) return undefined;
    return granted.answer ?? BY_TERMINAL;
  }

  /** Uses up a request or an approval. Of any number of callers, in any process, one gets true. */
  async take(subject: ApprovalSubject, stage: Stage): Promise<boolean> {
    const path = this.#path(subject, stage);
    const stored = await this.#read(path);
    if (!stored || digestOf(stored) !== digestOf(subject)) return false;
    try {
      // Only one process can create the file. On Windows, several can rename or remove one.
      await writeFile(join(this.#folder, `${stored.nonce}.used`), '', { flag: 'wx' });
    } catch {
      return false;
    }
    await rm(path, { force: true }).catch(() => undefined);
    return true;
  }

  #path(subject: ApprovalSubject, stage: Stage): string {
    return join(this.#folder, `${digestOf(subject)}.${stage}`);
  }

  async #read(path: string): Promise<Stored | undefined> {
    try {
      const stored = JSON.parse(await readFile(path, 'utf8')) as Stored;
      const valid = stored.version === VERSION && stored.id === idOf(stored);
      return valid && stored.expires > Date.now() ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  async #write(
    subject: ApprovalSubject,
    stage: Stage,
    lifeMs: number,
    answer?: Answer,
  ): Promise<void> {
    const nonce = randomUUID();
    const expires = Date.now() + lifeMs;
    const stored = {
      ...subject,
      version: VERSION,
      id: idOf(subject),
      nonce,
      lifeMs,
      expires,
      answer,
    };
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeFileAtomic(this.#path(subject, stage), JSON.stringify(stored), { mode: 0o600 });
    } catch (error) {
      const cause = `approvals cannot be kept: ${messageOf(error)}`;
      const hint = 'Set THUMBWRIGHT_HOME to a writable folder.';
      throw new ThumbwrightError('STORAGE_FAILED', cause, hint);
    }
  }

  async #sweep(): Promise<void> {
    const names = await readdir(this.#folder).catch(() => []);
    await Promise.allSettled(
      names.map(async (name) => {
        const path = join(this.#folder, name);
        if ((await stat(path)).mtimeMs < Date.now() - SWEEP_AFTER_MS) await rm(path);
      }),
    );
  }
}

function digestOf({ tool, device, args, preview, argsDigest, requester }: ApprovalSubject): string {
  const scope = (argsDigest ?? requester) === undefined ? [] : [{ argsDigest, requester }];
  return digestJson([tool, device, args, preview, ...scope]);
}

/** A SHA-256 digest of the data that does not depend on the order of its keys. */
export function digestJson(data: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const text = JSON.stringify(data, sorted);
  return createHash('sha256').update(text).digest('hex');
}

function idOf(subject: ApprovalSubject): string {
  return digestOf(subject).slice(0, 10);
}
