import { MASK } from '@thumbwright/policy';
import type { Assets } from '../../export/assets.ts';
import type { StepWriter } from '../../export/convert.ts';
import { locatorToTouch } from '../../export/targets.ts';
import type { StepKind, TraceStep } from '../../export/trace-step.ts';
import { gamepadCommand, keyCommands } from './keys.ts';
import { nested, Selectors, verified, type WrittenPlace } from './selectors.ts';
import { swipeCommands } from './swipes.ts';
import { callTool, systemCommands } from './system.ts';
import { command, literal, type Wording, type Written } from './yaml.ts';

export interface ExportedCommand extends Wording {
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
const LONG_PRESS_MS = { least: 500, maestro: 3000 };
/** Maestro has no pause, so its users wait for something that never comes. */
const NEVER_SHOWN = { id: 'nothing_has_this_id' };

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
    if (input) return input.commands.length > 0 ? [{ ...input, kind: 'action', tool }] : [];
    return [{ ...systemCommands(this.#step, this.#flow.appId, this.#flow.assets), tool }];
  }

  check(name: string, state: string): ExportedCommand {
    return { commands: [this.#assertion(name, state)], kind: 'check', tool: this.#step.tool };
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
  #input(): Wording | undefined {
    const { tool, args } = this.#step;
    switch (tool) {
      case 'tap':
        return { commands: [this.#tap()] };
      case 'type_text':
        return { commands: this.#type() };
      case 'swipe':
        return { commands: swipeCommands(this.#step, this.#selectors) };
      case 'touch':
        return { commands: this.#touch() };
      case 'gesture':
        return { commands: [this.#gesture()] };
      case 'press_key':
        return keyCommands(this.#step);
      case 'gamepad':
        return { commands: [gamepadCommand(this.#step)] };
      case 'wait_for':
        // A job's own call is in the trace, so collecting it is no pause.
        return args.job ? { commands: [] } : pause(Number(args.timeout_ms ?? 1000));
      case 'reload_app':
        // A test runs the code that is installed. What the call expected still holds.
        return { commands: [] };
      default:
        return undefined;
    }
  }

  #tap(): Written {
    const { target, count = 1, hold_ms: hold } = this.#step.args;
    const written = String(target);
    if (!hold) {
      const place = { ...this.#place(written), repeat: Number(count) > 2 ? count : undefined };
      return command(count === 2 ? 'doubleTapOn' : 'tapOn', place, 'text');
    }
    const { least, maestro } = LONG_PRESS_MS;
    // A game may well measure how long it is pressed.
    const resolved = this.#selectors.resolved(written, 'touch');
    const isControl = resolved?.element !== undefined && !resolved.drawn;
    const isLong =
      hold === maestro || (isControl && Number(hold) >= least && Number(hold) < maestro);
    if (isLong && count === 1) return command('longPressOn', this.#place(written), 'text');
    const how = { count: this.#step.args.count, hold_ms: hold, display: this.#display };
    return callTool('tap', { ...this.#selectors.touchedByTool(written), ...how });
  }

  /** `inputText` and `eraseText` work at the cursor, and a tap leaves that wherever it lands in a text. */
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

    const erase = command('eraseText', { display });
    const type = text === '' ? [] : [command('inputText', { text, display }, 'text')];
    // Enter is not pressed when the app goes on by itself, as after the last digit of a code.
    const submits =
      args.submit === true && !/^(typed|cleared) (?!.* and submitted$)/s.test(summary);
    const submit = submits ? [command('pressKey', { key: 'Enter', display }, 'key')] : [];

    if (field ? resolved?.empty : !clear) {
      const focus = field ? [command('tapOn', field, 'text')] : [];
      // The app may remember what an earlier run typed.
      const clean = clear && !this.#flow.isClean ? [erase] : [];
      return [...focus, ...clean, ...type, ...submit];
    }
    const { selector, percent } = resolved?.textEnd ?? {};
    const whole = clear && verified(selector);
    if (whole) {
      const focus = command('tapOn', { ...whole, point: `${percent}%,50%`, display });
      return [focus, erase, ...type, ...submit];
    }
    const how = { value: text, append: !clear || undefined, display };
    return [command('setValue', { ...field, ...how }, 'value'), ...submit];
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

  #place(written: string): WrittenPlace {
    return { ...this.#selectors.touched(written), display: this.#display };
  }
}

function pause(timeout: number): Wording {
  const wait = { label: `Pause for ${timeout} ms`, visible: NEVER_SHOWN, timeout, optional: true };
  return {
    commands: [callTool('wait_for', { timeout_ms: timeout })],
    plain: [{ extendedWaitUntil: wait }],
  };
}
