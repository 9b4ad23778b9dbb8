import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf } from '@thumbwright/core';
import { endSession, openSession, type Send } from '@thumbwright/mcp/remote';
import type { Settings } from '@thumbwright/settings';
import { homeNotWritable } from '../errors.ts';
import { Rig } from './rig.ts';

/** A session on a rig. Its id is kept on disk, so that its lease, refs and files outlast the command. */
export class RigSession {
  readonly rig: Rig;
  readonly send: Send = (init) => this.rig.request('mcp', init);
  readonly #file: string;

  constructor(settings: Settings) {
    this.rig = new Rig(settings);
    const key = createHash('sha256').update(`${this.rig.url} ${settings.token}`).digest('hex');
    this.#file = join(settings.home, 'sessions', `rig-${key.slice(0, 16)}`);
  }

  /** The id of a session that is open: the one that was kept, or else a new one. */
  async id(): Promise<string> {
    const kept = await this.#kept();
    if (kept !== undefined) {
      if (await this.#isOpen(kept)) return kept;
      process.stderr.write(
        'note: the earlier session on the rig has ended, with its lease, refs and files\n',
      );
      if ((await this.#kept()) === kept) await rm(this.#file, { force: true });
    }
    const id = await openSession(this.send, `cli@${hostname()}`);
    try {
      await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 });
      await writeFile(this.#file, id, { flag: 'wx', mode: 0o600 });
      return id;
    } catch (error) {
      await endSession(this.send, id);
      // Another command was first, and both have to use the same one.
      const other = await this.#kept();
      if (other) return other;
      throw homeNotWritable(`the session cannot be kept: ${messageOf(error)}`);
    }
  }

  #kept(): Promise<string | undefined> {
    return readFile(this.#file, 'utf8').catch(() => undefined);
  }

  async #isOpen(id: string): Promise<boolean> {
    return /^[\w-]+$/.test(id) && this.rig.found('HEAD', `sessions/${id}/artifacts`);
  }
}
