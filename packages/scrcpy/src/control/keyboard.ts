import { sleep } from '@thumbwright/core';
import { notSent, type Channel } from './channel.ts';
import type { Clipboard } from './clipboard.ts';
import { keyMessage, MAX_TEXT_BYTES, textMessage, type KeyStroke } from './messages.ts';

// The server skips any character that the device's virtual key map lacks.
// Controller.injectText: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L470
const IN_KEY_MAP = /^[ -~\n\t]*$/;
const KEYCODE_UNKNOWN = 0;
const DENIAL_MS = 250;

export const needsPaste = (text: string): boolean => !IN_KEY_MAP.test(text);

/** Keys and text. The server gives every key the keyboard as its source. */
export class Keyboard {
  readonly #channel: Channel;
  readonly #clipboard: Clipboard;
  readonly #held = new Set<number>();

  constructor(channel: Channel, clipboard: Clipboard) {
    this.#channel = channel;
    this.#clipboard = clipboard;
  }

  async key(stroke: KeyStroke, signal?: AbortSignal): Promise<void> {
    const { action, code, meta = 0, repeat = 0 } = stroke;
    if (![code, meta, repeat].every((value) => value === (value & 0x7fffffff))) {
      throw notSent('BAD_ARGUMENT', 'the key is not valid', 'Give whole numbers from 0 up.');
    }
    this.#channel.checkInput(signal);
    if (action === 'down') this.#held.add(code);
    else this.#held.delete(code);
    await this.#channel.send([keyMessage(stroke)]);
  }

  async type(text: string, signal?: AbortSignal): Promise<void> {
    if (needsPaste(text)) return this.#clipboard.paste(text, signal);
    this.#channel.checkInput(signal);
    const messages = [];
    for (let at = 0; at < text.length; at += MAX_TEXT_BYTES) {
      messages.push(textMessage(text.slice(at, at + MAX_TEXT_BYTES)));
    }
    await this.#channel.send(messages);
  }

  /** Releases a key that means nothing and is not down, then listens for a denial. */
  async selfTest(signal?: AbortSignal): Promise<void> {
    await this.key({ action: 'up', code: KEYCODE_UNKNOWN }, signal);
    await sleep(DENIAL_MS, signal);
    this.#channel.checkInput();
  }

  /** The messages that release every key, the last one pressed first. */
  release(): Buffer[] {
    const codes = [...this.#held].reverse();
    this.#held.clear();
    return codes.map((code) => keyMessage({ action: 'up', code }));
  }
}
