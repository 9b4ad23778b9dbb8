import { Queue, sleep, ThumbwrightError, type Delivery } from '@thumbwright/core';
import { connectionLost, type Reader } from '../reader.ts';
import { Condition } from '../wait.ts';
import { notSent, withDelivery, type Channel } from './channel.ts';
import {
  getClipboardMessage,
  MAX_CLIPBOARD_BYTES,
  readReply,
  setClipboardMessage,
} from './messages.ts';

const REPLY_MS = 5000;
// The server does not answer at all when the clipboard holds no text.
// Controller.getClipboard: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L700
const EMPTY_CLIPBOARD_MS = 750;
/** Flutter and web views read the clipboard a moment after they have handled the key. */
const LATE_READER_MS = 150;

/** The device's clipboard. Replies come in order, and only an acknowledgement names its request. */
export class Clipboard {
  readonly #channel: Channel;
  readonly #queue = new Queue();
  readonly #changes = new Condition();
  #sequence = 0n;
  #acknowledged = 0n;
  #text?: string;
  #ended = false;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** Reads replies until the socket ends, then throws. */
  async listen(replies: Reader): Promise<never> {
    try {
      for (;;) {
        const reply = await readReply(replies);
        if ('text' in reply) this.#text = reply.text;
        else this.#acknowledged = reply.sequence;
        this.#changes.notify();
      }
    } finally {
      this.#ended = true;
      this.#changes.notify();
    }
  }

  /** Resolves once the calls so far have ended, and the clipboard has been put back. */
  idle(): Promise<void> {
    return this.#queue.run(() => Promise.resolve());
  }

  get(signal?: AbortSignal): Promise<string | undefined> {
    return this.#queue.run(() => this.#read(false, EMPTY_CLIPBOARD_MS, signal), signal);
  }

  set(text: string, signal?: AbortSignal): Promise<void> {
    return this.#queue.run(async () => {
      checkLength(text);
      this.#channel.checkOpen(signal);
      await this.#write(text, false);
      await this.#confirm(text, 'sent');
    });
  }

  paste(text: string, signal?: AbortSignal): Promise<void> {
    return this.#queue.run(async () => {
      checkLength(text);
      this.#channel.checkInput(signal);
      let delivery: Delivery = 'not_sent';
      let before: string | undefined;
      try {
        // The old text, if there is any, arrives ahead of the acknowledgement.
        this.#text = undefined;
        await this.#write(text, false, getClipboardMessage(false));
        before = this.#text ?? '';
        await this.#confirm(text, delivery);
        this.#channel.checkInput(signal);
        delivery = 'maybe_sent';
        await this.#write(text, true);
        // The server waits for the app to handle COPY, which does nothing without a selection.
        // By then the app has handled PASTE. Restoring sooner would paste the old text.
        // Controller.getClipboard: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L692
        await this.#read(true, REPLY_MS);
        await sleep(LATE_READER_MS);
        this.#channel.checkInput();
      } catch (error) {
        throw withDelivery(error, delivery);
      } finally {
        // A failure to restore is ignored: the paste has either worked or has an error of its own.
        if (before !== undefined) await this.#restore(before).catch(() => undefined);
      }
    });
  }

  async #restore(text: string): Promise<void> {
    await this.#write(Buffer.byteLength(text) > MAX_CLIPBOARD_BYTES ? '' : text, false);
  }

  /** The server acknowledges even when the device refused the text. */
  async #confirm(text: string, delivery: Delivery): Promise<void> {
    // Controller.setClipboard: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L707
    const held = await this.#read(false, text === '' ? EMPTY_CLIPBOARD_MS : REPLY_MS);
    if ((held ?? '') === Buffer.from(text).toString()) return;
    const cause = 'the device did not let scrcpy set its clipboard';
    throw new ThumbwrightError('COMMAND_FAILED', cause, 'Unlock the device, then retry.', {
      delivery,
    });
  }

  async #read(pressCopy: boolean, ms: number, signal?: AbortSignal): Promise<string | undefined> {
    this.#text = undefined;
    await this.#channel.send([getClipboardMessage(pressCopy)], signal);
    await this.#until(() => this.#text !== undefined, ms, signal);
    return this.#text;
  }

  async #write(text: string, pressPaste: boolean, ...ahead: Buffer[]): Promise<void> {
    const sequence = ++this.#sequence;
    await this.#channel.send([...ahead, setClipboardMessage(sequence, text, pressPaste)]);
    if (await this.#until(() => this.#acknowledged === sequence, REPLY_MS)) return;
    const cause = `scrcpy did not acknowledge the clipboard in ${REPLY_MS} ms`;
    throw new ThumbwrightError('TIMEOUT', cause, 'Start the stream again.', {
      delivery: 'maybe_sent',
    });
  }

  async #until(holds: () => boolean, ms: number, signal?: AbortSignal): Promise<boolean> {
    await this.#changes.until(() => holds() || this.#ended, ms, signal);
    if (holds() || !this.#ended) return holds();
    throw withDelivery(this.#channel.failure ?? connectionLost(), 'maybe_sent');
  }
}

function checkLength(text: string): void {
  if (Buffer.byteLength(text) <= MAX_CLIPBOARD_BYTES) return;
  throw notSent('TOO_LARGE', 'the text is over 256 KiB', 'Send it in parts.');
}
