import { setTimeout } from 'node:timers/promises';
import { consumeFault, INPUT_DENIED } from '../faults.ts';
import type { Context } from '../shell/command.ts';
import { uptime } from '../system/clock.ts';
import type { Display } from '../system/display.ts';
import { keyNamed } from '../system/keycodes.ts';
import type { Motion } from '../system/touchscreen.ts';
import { ackReply, clipboardReply, type Message } from './messages.ts';
import { majorOf } from './server-file.ts';
import type { VideoStream } from './video.ts';

const ACTIONS: Motion['action'][] = ['down', 'up', 'move', 'cancel'];
const MAX_POINTERS = 10;
/** How long an app takes to get to PASTE. The server does not wait for it. */
const PASTE_DELAY_MS = 20;

type Of<Type> = Extract<Message, { type: Type }>;

export interface ControlTarget {
  version: string;
  display: Display;
  /** The mapping that a touch must name, or none for raw coordinates. */
  mapping: () => VideoStream['mapping'];
  clipboardAutosync: boolean;
  reply: (bytes: Buffer) => void;
}

/** Acts on control messages as scrcpy's Controller does, mistakes included. */
export class Controller {
  private readonly context: Context;
  private readonly target: ControlTarget;
  /** Android's pointer id for each of the client's. Only an `up` removes one. */
  private readonly pointers = new Map<bigint, number>();
  private readonly heldKeys = new Set<string>();
  private downTime = 0;
  private cancelled = false;
  private pasting: Promise<void> = Promise.resolve();

  constructor(context: Context, target: ControlTarget) {
    this.context = context;
    this.target = target;
  }

  async handle(message: Message): Promise<void> {
    const { phone } = this.context;
    if (message.type === 'getClipboard') {
      if (message.copyKey !== 0 && this.mayInject()) {
        await this.pasting;
        phone.keys.press(message.copyKey === 1 ? 'COPY' : 'CUT', this.keyDisplay);
      }
      const clip = phone.clips.getPrimaryClip();
      if (clip && !this.target.clipboardAutosync) this.target.reply(clipboardReply(clip));
    } else if (message.type === 'setClipboard') {
      // The server does not set a clip that is there already, and gives a new one no extras.
      if (phone.clips.getPrimaryClip() !== message.text) phone.clips.setPrimaryClip(message.text);
      if (message.paste && this.mayInject()) {
        const paste = (): void => phone.keys.press('PASTE', this.keyDisplay);
        this.pasting = setTimeout(PASTE_DELAY_MS).then(paste);
      }
      if (message.sequence !== 0n) this.target.reply(ackReply(message.sequence));
    } else if (!this.mayInject()) return;
    else if (message.type === 'key') this.key(message);
    else if (message.type === 'text') this.type(message.text);
    else this.touch(message);
  }

  /** An event for display 0 is given no display, so it follows the focus. */
  private get keyDisplay(): Display {
    const { display } = this.target;
    return display.id === 0 ? this.context.phone.focusedDisplay : display;
  }

  private mayInject(): boolean {
    if (!consumeFault(this.context.phone.faults, 'inputDenied')) return true;
    this.context.err(`[server] ERROR: ${INPUT_DENIED}\n`);
    return false;
  }

  private key({ down, code, repeat, meta }: Of<'key'>): void {
    const { phone } = this.context;
    const key = keyNamed(String(code), phone.api);
    if (key === undefined) return;
    this.heldKeys.delete(key);
    const input = { key, source: 'keyboard', meta, repeat, held: [...this.heldKeys] };
    if (down) this.heldKeys.add(key);
    phone.keys.inject(this.keyDisplay, { action: down ? 'down' : 'up', ...input });
  }

  private type(text: string): void {
    const typeable = text.replace(/[^ -~\n\t]/g, (character) => {
      const code = character.charCodeAt(0).toString(16).padStart(4, '0');
      this.context.err(`[server] WARN: Could not inject char u+${code}\n`);
      return '';
    });
    this.context.phone.keys.type(this.keyDisplay, typeable);
  }

  private touch(message: Of<'touch'>): void {
    const { phone } = this.context;
    const [action, point] = [ACTIONS[message.action], this.mapPoint(message)];
    if (!action || !point) return;
    const used = [...this.pointers.values()];
    const free = [...Array(MAX_POINTERS).keys()].find((id) => !used.includes(id));
    const pointer = this.pointers.get(message.pointer) ?? free;
    if (pointer === undefined) {
      return this.context.err('[server] WARN: Too many pointers for touch event\n');
    }
    this.pointers.set(message.pointer, pointer);
    const alone = this.pointers.size === 1;
    if (action === 'up') this.pointers.delete(message.pointer);
    const eventTime = uptime();
    if (action === 'down' && alone) [this.downTime, this.cancelled] = [eventTime, false];
    // Android drops whatever follows a cancel, until a first finger lands again.
    if (this.cancelled) return;
    this.cancelled = action === 'cancel';
    const motion = { action, ...point, pointer, downTime: this.downTime, eventTime };
    phone.touchscreen.inject(this.target.display, motion, !alone && action !== 'cancel');
  }

  private mapPoint({ x, y, size }: Of<'touch'>): { x: number; y: number } | undefined {
    const { version, mapping } = this.target;
    const { video, display } = mapping() ?? {};
    if (!video || !display) {
      if (version === '3.0') throw new Error('java.lang.NullPointerException');
      return { x, y };
    }
    if (size.width === video.width && size.height === video.height) {
      return {
        x: Math.floor((x * display.width) / video.width),
        y: Math.floor((y * display.height) / video.height),
      };
    }
    const sizes = `${size.width}x${size.height} (current size is ${video.width}x${video.height})`;
    if (majorOf(version) >= 3) {
      this.context.out(`[server] VERBOSE: Ignore positional event generated for size ${sizes}\n`);
    } else {
      this.context.err(
        '[server] WARN: Ignore touch event, it was generated for a different device size\n',
      );
    }
    return undefined;
  }
}
