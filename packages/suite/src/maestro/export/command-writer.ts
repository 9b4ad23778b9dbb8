import { MASK } from '@thumbwright/policy';
import type { Assets } from '../../export/assets.ts';
import type { StepWriter } from '../../export/convert.ts';
import { locatorToTouch } from '../../export/targets.ts';
import type { StepKind, TraceStep } from '../../export/trace-step.ts';
import { gamepadCommand, keyCommand } from './keys.ts';
import { nested, Selectors, type WrittenPlace } from './selectors.ts';
import { callTool, systemCommands } from './system.ts';
import { command, literal, type Written } from './yaml.ts';

export interface ExportedCommand {
  written: Written;
  kind: StepKind;
  /** The tool of the call that it comes from. */
  tool: string;
}

/** What the calls of one flow share. */
export interface FlowContext {
  appId: string;
  assets: Assets;
  /** The app in use was cleared earlier in the flow, so its fields hold what they held in the session. */
  isClean: boolean;
}

/** A press of this length on a control is a long press, and Maestro's 3 s do the same. */
const LONG_PRESS_MS = { least: 500, most: 1000, maestro: 3000 };
/** A slower swipe stops before it lifts, and Maestro's never does. */
const FLING_MS = 200;
/** Maestro's timeout of scrollUntilVisible. */
const SCROLL_MS = 20_000;

/** Writes one call as commands. */
export class CommandWriter implements StepWriter<ExportedCommand> {
  readonly #step: TraceStep;
  readonly #flow: FlowContext;
  readonly #selectors: Selectors;
  readonly #display: number | undefined;

  constructor(step: TraceStep, flow: FlowContext) {
    this.#step = step;
    this.#flow = flow;
    this.#selectors = new Selectors(step, flow.assets);
    this.#display = step.display || undefined;
  }

  get usedPoint(): boolean {
    return this.#selectors.usedPoint;
  }

  action(): ExportedCommand[] {
    const { tool, args } = this.#step;
    if (tool === 'wait_for' && args.target !== undefined)
      return [this.check('target', typeof args.state === 'string' ? args.state : 'visible')];
    const input = this.#input();
    const { commands, kind } = input
      ? { commands: input, kind: 'action' as const }
      : systemCommands(this.#step, this.#flow.appId, this.#flow.assets);
    return commands.map((written) => ({ written, kind, tool }));
  }

  check(name: string, state: string): ExportedCommand {
    return { written: this.#assertion(name, state), kind: 'check', tool: this.#step.tool };
  }

  #assertion(name: string, state: string): Written {
    const { timeout_ms: timeout, [name]: given } = this.#step.args;
    const written = String(given);
    const isGone = state === 'gone';
    const resolved = this.#selectors.resolved(written, isGone ? 'gone' : 'seen');
    const display = (resolved?.display ?? this.#display) || undefined;
    const selector = this.#selectors.checked(written, state);
    if (!selector) {
      const target = this.#selectors.checkedByTool(written, state);
      return callTool('wait_for', { target, state, timeout_ms: timeout, display });
    }
    const sought = { ...selector, display };
    if (timeout === undefined)
      return command(isGone ? 'assertNotVisible' : 'assertVisible', sought, 'text');
    return { extendedWaitUntil: { [isGone ? 'notVisible' : 'visible']: nested(sought), timeout } };
  }

  /** Undefined for a call that is no input. */
  #input(): Written[] | undefined {
    const { tool, args } = this.#step;
    switch (tool) {
      case 'tap':
        return [this.#tap()];
      case 'type_text':
        return this.#type();
      case 'swipe':
        return [typeof args.until === 'string' ? this.#scroll(args.until) : this.#swipe()];
      case 'touch':
        return this.#touch();
      case 'gesture':
        return [this.#gesture()];
      case 'press_key':
        return [keyCommand(this.#step)];
      case 'gamepad':
        return [gamepadCommand(this.#step)];
      case 'wait_for':
        // A job's own call is in the trace, so collecting it is no pause.
        return args.job ? [] : [callTool(tool, { timeout_ms: args.timeout_ms ?? 1000 })];
      case 'reload_app':
        // A test runs the code that is installed. What the call expected still holds.
        return [];
      default:
        return undefined;
    }
  }

  #tap(): Written {
    const { target, count = 1, hold_ms: hold } = this.#step.args;
    const written = String(target);
    if (!hold) {
      const repeat = Number(count) > 2 ? count : undefined;
      return command(
        count === 2 ? 'doubleTapOn' : 'tapOn',
        { ...this.#place(written), repeat },
        'text',
      );
    }
    const { least, most, maestro } = LONG_PRESS_MS;
    // A game may well measure how long it is pressed.
    const resolved = this.#selectors.resolved(written, 'touch');
    const isControl = resolved?.element !== undefined && !resolved.drawn;
    const isLong = hold === maestro || (isControl && Number(hold) >= least && Number(hold) <= most);
    if (isLong && count === 1) return command('longPressOn', this.#place(written), 'text');
    const how = { count: this.#step.args.count, hold_ms: hold, display: this.#display };
    return callTool('tap', { ...this.#selectors.touchedByTool(written), ...how });
  }

  /** `inputText` types at the cursor, and a tap leaves that anywhere in a text, so it is only for empty fields. */
  #type(): Written[] {
    const { args, summary = '' } = this.#step;
    const written = typeof args.target === 'string' ? args.target : undefined;
    const { clear = written !== undefined } = args;
    const resolved = written === undefined ? undefined : this.#selectors.resolved(written, 'touch');
    const field = written === undefined ? undefined : this.#place(written);
    const isSecret = args.masked === true || String(args.text).includes(MASK);
    const text = isSecret
      ? this.#flow.assets.secret(resolved ? locatorToTouch(resolved, true).title : '')
      : literal(String(args.text));
    const display = field ? this.#display : args.display;

    const commands: Written[] = [];
    if (field ? resolved?.empty : !clear) {
      if (field) commands.push(command('tapOn', field, 'text'));
      // The app may remember what an earlier run typed.
      if (clear && !this.#flow.isClean) commands.push(command('eraseText', { display }));
      if (text !== '') commands.push(command('inputText', { text, display }, 'text'));
    } else {
      const how = { value: text, append: !clear || undefined, display };
      commands.push(command('setValue', { ...field, ...how }, 'value'));
    }
    // Enter is not pressed when the app goes on by itself, as after the last digit of a code.
    if (args.submit === true && !/^(typed|cleared) (?!.* and submitted$)/s.test(summary))
      commands.push(command('pressKey', { key: 'Enter', display }, 'key'));
    return commands;
  }

  #swipe(): Written {
    const { direction, duration_ms: duration, hold_ms: hold } = this.#step.args;
    const [from, to] = [this.#end('from'), this.#end('to')];
    const display = this.#display;
    const isWhole = (end: unknown): boolean => typeof end === 'string' && /^\d+%,\d+%$/.test(end);
    if (isWhole(from) && isWhole(to) && !hold && Number(duration) < FLING_MS)
      return command('swipe', { start: from, end: to, duration, display });
    // Maestro's swipe in a direction starts elsewhere, and goes further.
    return command('drag', { from, to, direction, duration, hold, display });
  }

  #scroll(until: string): Written {
    const { args, durationMs = 0 } = this.#step;
    const { direction = 'up', duration_ms: duration } = args;
    const goal = this.#selectors.checked(until) ?? {};
    const display = this.#display;
    // Maestro swipes from the middle of the display, where a sideways list seldom is.
    if (args.from !== undefined || direction === 'left' || direction === 'right')
      return command('drag', {
        from: this.#end('from'),
        direction,
        until: nested(goal),
        duration,
        display,
      });
    const timeout = Math.ceil((4 * durationMs) / SCROLL_MS) * SCROLL_MS;
    return command('scrollUntilVisible', {
      element: nested({ ...goal, display }),
      // Maestro names the way that the view goes, and the tool the way that the finger does.
      direction: direction === 'down' ? 'UP' : undefined,
      timeout: timeout > SCROLL_MS ? timeout : undefined,
    });
  }

  #touch(): Written[] {
    const { action, target, finger, duration_ms: duration } = this.#step.args;
    const lift = command(action === 'cancel' ? 'touchCancel' : 'touchUp', { finger });
    if (typeof target !== 'string') return [lift];
    const place = this.#place(target);
    if (action === 'down') return [command('touchDown', { ...place, finger }, 'text')];
    const move = command('touchMove', { ...place, finger, duration }, 'text');
    return action === 'move' ? [move] : [move, lift];
  }

  #gesture(): Written {
    const { kind, target, paths, scale, degrees } = this.#step.args;
    const { duration_ms: duration, hold_ms: hold } = this.#step.args;
    const how = { duration, hold, display: this.#display };
    if (Array.isArray(paths)) {
      const stopsOf = (path: unknown): unknown[] =>
        String(path)
          .split(' -> ')
          .map((stop) => nested(this.#selectors.touched(stop)));
      return command('tracePaths', { paths: paths.map(stopsOf), ...how });
    }
    const centre = typeof target === 'string' ? this.#selectors.touched(target) : {};
    return kind === 'pinch'
      ? command('pinch', { scale, ...centre, ...how }, 'scale')
      : command('rotate', { degrees, ...centre, ...how }, 'degrees');
  }

  #end(name: 'from' | 'to'): WrittenPlace | string | undefined {
    const written = this.#step.args[name];
    return typeof written === 'string' ? nested(this.#selectors.touched(written)) : undefined;
  }

  #place(written: string): WrittenPlace {
    return { ...this.#selectors.touched(written), display: this.#display };
  }
}
