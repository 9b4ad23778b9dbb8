import type { AdbDevice } from '@thumbwright/adb';
import { unsupported } from '@thumbwright/core';
import type { ScrcpySession } from '@thumbwright/scrcpy';
import { isLocked } from '../screen.ts';
import type { Backends } from './backends.ts';

/** The clipboard, through the on-device agent or scrcpy. Android has no shell command for it. */
export class Clipboard {
  readonly #device: AdbDevice;
  readonly #backends: Backends;

  constructor(device: AdbDevice, backends: Backends) {
    this.#device = device;
    this.#backends = backends;
  }

  /** The clipboard's text. Empty when it holds none. */
  async read(signal?: AbortSignal): Promise<string> {
    const agent = await this.#backends.agentFor('clipboard', signal);
    if (agent) return agent.clipboard(signal);
    const text = await (await this.#scrcpy(signal)).getClipboard(signal);
    // While the device is locked, Android answers as if the clipboard were empty.
    if (text === undefined && (await isLocked(this.#device, signal)))
      throw unsupported(
        'the clipboard of a locked device cannot be read',
        'Unlock it, then retry.',
      );
    return text ?? '';
  }

  async write(text: string, signal?: AbortSignal): Promise<void> {
    const agent = await this.#backends.agentFor('clipboard', signal);
    if (agent) await agent.input({ kind: 'setClipboard', text }, signal);
    else await (await this.#scrcpy(signal)).setClipboard(text, signal);
  }

  async #scrcpy(signal?: AbortSignal): Promise<ScrcpySession> {
    const session = await this.#backends.scrcpyFor(0, signal);
    if (session) return session;
    const cause = 'the clipboard needs the on-device agent or scrcpy';
    throw unsupported(cause, 'See doctor for why neither is running.');
  }
}
