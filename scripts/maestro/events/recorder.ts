// Lists what a simulated device receives, in order. It asks the product nothing.
import type { InputEvent, SimulatedDevice, TouchEvent } from '@thumbwright/simulator';
import { parseExtras, parseIntent } from '../../../packages/simulator/src/commands/intent.ts';
import { characterOf } from '../../../packages/simulator/src/system/keycodes.ts';
import { LONG_PRESS_MS } from '../../../packages/simulator/src/system/touchscreen.ts';
import { BROWSER, type DeviceEvent } from './device-events.ts';

interface Listener {
  onTap(x: number, y: number): void;
  /** With the distance that the finger moved. */
  onSwipe(x: number, y: number): void;
  onRead(): void;
}

/** Calls `listener` with the arguments of each call of a method, after the method. */
function watch<Target extends object, Args extends unknown[]>(
  target: Target,
  name: keyof Target,
  listener: (...args: Args) => void,
): void {
  const method = target[name] as (...args: Args) => unknown;
  const watched = (...args: Args): unknown => {
    const result = method.apply(target, args);
    listener(...args);
    return result;
  };
  Object.assign(target, { [name]: watched });
}

export class Recorder {
  readonly events: DeviceEvent[] = [];
  /** What was typed and not erased. */
  text = '';
  private readonly listener: Listener;
  private down?: TouchEvent;
  /** The text that is arriving. It ends when the screen is next read. */
  private typing?: DeviceEvent & { text: string };

  constructor({ phone }: SimulatedDevice, listener: Listener) {
    this.listener = listener;
    watch(phone.events, 'push', (event: InputEvent) => this.onInput(event));
    watch(phone.commands, 'push', (argv: string[]) => this.onCommand(argv));
    watch(phone.screenCapture, 'capture', () => this.events.push({ kind: 'screenshot' }));
    watch(phone.accessibility, 'queryRoot', () => {
      this.typing = undefined;
      listener.onRead();
    });
    watch(phone.files, 'write', (path: string, data: Buffer) => {
      if (!path.endsWith('.mp4')) return;
      this.events.push({ kind: data.length === 0 ? 'start of recording' : 'end of recording' });
    });
  }

  onText(text: string): void {
    if (!this.typing) this.events.push((this.typing = { kind: 'text', text: '' }));
    this.typing.text += text;
    this.text += text;
  }

  onErase(): void {
    this.text = this.text.slice(0, -1);
  }

  private onInput(event: InputEvent): void {
    if (event.type === 'key' && event.action === 'down' && event.repeat === 0) {
      const isTyped = characterOf(event.key, false) !== undefined && this.typing !== undefined;
      if (!isTyped) this.events.push({ kind: 'key', code: event.code });
    }
    if (event.type !== 'touch') return;
    if (event.action === 'down') this.down = event;
    if (event.action !== 'up' || !this.down) return;
    const pixelOf = ({ x, y }: TouchEvent): number[] => [Math.floor(x), Math.floor(y)];
    const [x, y] = [event.x - this.down.x, event.y - this.down.y];
    const ms = Math.round(event.eventTime - this.down.eventTime);
    if (x !== 0 || y !== 0) {
      this.events.push({ kind: 'swipe', from: pixelOf(this.down), to: pixelOf(event), ms });
      this.listener.onSwipe(x, y);
    } else if (ms >= LONG_PRESS_MS) this.events.push({ kind: 'long press', at: pixelOf(event) });
    else {
      this.events.push({ kind: 'tap', at: pixelOf(event) });
      this.listener.onTap(event.x, event.y);
    }
  }

  private onCommand(argv: string[]): void {
    const line = argv.join(' ');
    const app = argv.at(-1);
    const [, verb] = /^(?:am|pm|cmd (?:activity|package)) ([\w-]+)/.exec(line) ?? [];
    const [, location] = /set-test-provider-location fused .*--location (\S+)/.exec(line) ?? [];
    const [, turns] = /user[-_]rotation (?:-d 0 )?(?:lock )?(?:-d 0 )?(\d)$/.exec(line) ?? [];
    if (verb === 'force-stop') this.events.push({ kind: 'stop', app });
    else if (verb === 'kill' || verb === 'clear') this.events.push({ kind: verb, app });
    else if (verb === 'grant' || verb === 'revoke') this.onPermission(argv, verb === 'grant');
    else if (verb?.startsWith('start')) this.onStart(argv.slice(argv.indexOf(verb) + 1));
    else if (location) this.events.push({ kind: 'location', at: location.split(',').map(Number) });
    else if (turns) this.events.push({ kind: 'rotation', turns: Number(turns) });
    else if (/^content call .*scan_file/.test(line)) this.events.push({ kind: 'media' });
  }

  /** Changes that follow each other are one event. */
  private onPermission(argv: string[], granted: boolean): void {
    const [app, permission = ''] = argv.slice(-2);
    const last = this.events.at(-1);
    const change = { [permission.replace('android.permission.', '')]: granted };
    if (last?.kind === 'permissions' && last.app === app)
      last.granted = { ...(last.granted as object), ...change };
    else this.events.push({ kind: 'permissions', app, granted: change });
  }

  private onStart(args: string[]): void {
    const { data: link, packageName, component } = parseIntent(args);
    const app = packageName ?? component?.split('/')[0];
    if (args.includes('-S')) this.events.push({ kind: 'stop', app });
    if (link === undefined) this.events.push({ kind: 'launch', app, extras: parseExtras(args) });
    else if (app === undefined) this.events.push({ kind: 'link', link });
    else {
      const kind = app === BROWSER ? 'link in the browser' : 'link past the chooser';
      this.events.push({ kind, link });
    }
  }
}
