import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AndroidDriver } from '@thumbwright/android';
import { Queue, throwIfAborted, writeFileAtomic } from '@thumbwright/core';
import { digestJson } from '@thumbwright/policy';
import type { DeviceContext, DeviceTool } from '../tool.ts';
import { changesDevice } from './offer.ts';

interface Clipboard {
  /** The token that last acted on the device. Any tap or key may have copied something. */
  owner?: string;
  turns: Queue;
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
  admit(token: string, tool: DeviceTool, context: DeviceContext): Promise<void> {
    const { device, android, signal } = context;
    const { id } = device.driver;
    // Only devices on adb are leased. A browser or a hub's session belongs to one client.
    if (!context.devices.sharing.leases.holderOf(id)) return Promise.resolve();
    const clipboard = this.#clipboards.get(id) ?? { turns: new Queue() };
    this.#clipboards.set(id, clipboard);
    return clipboard.turns.run(async () => {
      if (!changesDevice(tool) || clipboard.owner === token) return;
      const path = join(this.#folder, digestJson(id).slice(0, 16));
      clipboard.owner ??= await readFile(path, 'utf8').catch(() => undefined);
      if (clipboard.owner !== undefined && clipboard.owner !== token) {
        try {
          await empty((await android()).driver(id), signal);
        } catch (error) {
          throwIfAborted(signal);
          if (tool.usesClipboard) throw error;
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
  // A locked device says that its clipboard is empty.
  if (holdsText || (await driver.windows(signal)).some(({ locked }) => locked)) {
    await driver.clipboard.write('', signal);
  }
}
