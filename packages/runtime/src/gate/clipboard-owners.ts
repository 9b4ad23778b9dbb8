import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AndroidDriver } from '@thumbwright/android';
import { Queue, throwIfAborted, writeFileAtomic } from '@thumbwright/core';
import { digestJson } from '@thumbwright/policy';

interface Clipboard {
  /** The token that last acted on the device. Any tap or key may have copied something. */
  owner?: string;
  turns: Queue;
}

/** One token's call on one device. */
interface ClipboardCall {
  token: string;
  id: string;
  driver: () => Promise<AndroidDriver>;
  changesDevice: boolean;
  usesClipboard?: boolean;
}

/**
 * Empties a device's clipboard before another token acts on it. The owners are kept on disk, since a
 * clipboard outlasts the rig's process.
 */
export class ClipboardOwners {
  readonly #folder: string;
  readonly #clipboards = new Map<string, Clipboard>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Calls for one device come back in the order in which they were made. */
  admit(
    { token, id, driver, changesDevice, usesClipboard }: ClipboardCall,
    signal: AbortSignal,
  ): Promise<void> {
    const clipboard = this.#clipboards.get(id) ?? { turns: new Queue() };
    this.#clipboards.set(id, clipboard);
    return clipboard.turns.run(async () => {
      if (!changesDevice || clipboard.owner === token) return;
      const path = join(this.#folder, digestJson(id).slice(0, 16));
      clipboard.owner ??= await readFile(path, 'utf8').catch(() => undefined);
      if (clipboard.owner !== undefined && clipboard.owner !== token) {
        try {
          await empty(await driver(), signal);
        } catch (error) {
          throwIfAborted(signal);
          if (usesClipboard) throw error;
          // Plain adb has no way to the clipboard, and must still be usable. The next call tries again.
          return;
        }
      }
      clipboard.owner = token;
      await this.#store(path, token).catch(() => undefined);
    }, signal);
  }

  async #store(path: string, owner: string): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await writeFileAtomic(path, owner, { mode: 0o600 });
  }
}

/** From Android 13 each write puts a preview over the screen, so there is none without need. */
async function empty(driver: AndroidDriver, signal: AbortSignal): Promise<void> {
  const holdsText = (await driver.clipboard.read(signal)) !== '';
  const isLocked = async (): Promise<boolean> =>
    (await driver.read({ detail: 'windows', direct: true }, signal)).states.some(
      ({ locked }) => locked,
    );
  // A locked device says that its clipboard is empty.
  if (holdsText || (await isLocked())) {
    await driver.clipboard.write('', signal);
  }
}
