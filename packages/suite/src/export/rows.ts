import type { ResolvedTarget } from '@thumbwright/core';
import { MASK } from '@thumbwright/policy';
import { AXES } from '../device.ts';
import { cell, cellPart, escaped } from './csv.ts';
import type { ElementTable } from './elements.ts';
import { locatorToCheck, locatorToTouch, type ExportedLocator } from './targets.ts';
import { extrasOf, keyOf, toolCallOf } from './tool-calls.ts';
import type { StepKind, TracedCall } from './trace-step.ts';

/** One line of a module. */
export interface Row {
  /** The keyword, then its parameters. */
  cells: string[];
  kind: StepKind;
  /** What the step acts on or waits for, to name a module by. */
  title?: string;
}

/** Writes one call as keywords. */
export class RowWriter {
  readonly #step: TracedCall;
  readonly #elements: ElementTable;
  /** A target was written as a position on the display, since nothing names it. */
  usedPoint = false;

  constructor(step: TracedCall, elements: ElementTable) {
    this.#step = step;
    this.#elements = elements;
  }

  /** Throws NotReplayable. */
  action(): Row[] {
    const { tool, args } = this.#step;
    switch (tool) {
      case 'launch_app': {
        const app = String(args.app);
        const cells = ['Launch App', cell(app), `restart=${args.restart === true}`];
        if (args.clear === true) cells.push('clear=true');
        for (const [name, value] of extrasOf(args)) {
          const secret = value.includes(MASK) && this.#elements.secret(keyOf(name));
          cells.push(`extra=${escaped(name)}=${secret || cellPart(value)}`);
        }
        const title = app.split('/')[0]?.split('.').at(-1);
        return [{ cells: [...cells, ...this.#display()], kind: 'launch', title }];
      }
      case 'stop_app':
        return [row(['Force Terminate App', this.#text('app')])];
      case 'tap':
        return this.#tap();
      case 'type_text':
        return this.#type();
      case 'swipe':
        return this.#swipe();
      case 'touch':
        return this.#touch();
      case 'gesture':
        return this.#gesture();
      case 'press_key': {
        // Without a display, a key goes to the one that has the focus.
        const named = this.#named('action', 'source', 'hold_ms', 'display');
        return [row(['Press Key', this.#text('key'), ...named], String(args.key))];
      }
      case 'gamepad':
        return [
          row(['Gamepad', ...this.#named('buttons', 'action', 'hold_ms', ...AXES, 'display')]),
        ];
      case 'wait_for':
        return args.target === undefined
          ? [row(['Sleep', String(Number(args.timeout_ms ?? 1000) / 1000)])]
          : [this.check('target', typeof args.state === 'string' ? args.state : 'visible')];
      case 'reload_app':
        // A test runs the code that is installed. What the call expected still holds.
        return [];
      default: {
        const { args: own, kind, title, hasVariables } = toolCallOf(this.#step, this.#elements);
        const json = JSON.stringify(own);
        return [
          { cells: ['Call Tool', tool, hasVariables ? escaped(json) : cell(json)], kind, title },
        ];
      }
    }
  }

  /** The assertion for the target in argument `name`. Throws NotReplayable. */
  check(name: string, state: string): Row {
    const { args } = this.#step;
    const written = String(args[name]);
    const resolved = this.#resolved(written, state === 'gone' ? 'gone' : 'seen');
    const locator = locatorToCheck(written, resolved, state);
    const cells = [
      'Wait For',
      this.#elements.locator(locator),
      ...(state === 'visible' ? [] : [`state=${state}`]),
      ...(typeof args.timeout_ms === 'number' ? [`timeout=${args.timeout_ms / 1000}`] : []),
      ...this.#display(resolved?.display),
    ];
    const title = `${state === 'gone' ? 'no ' : ''}${locator.title}`;
    return { cells, kind: 'check', title };
  }

  #tap(): Row[] {
    const { reference, index, title } = this.#touched('target', true);
    const how = this.#named('count', 'hold_ms');
    const keyword = how.length > 0 ? 'Tap' : 'Press Element';
    return [row([keyword, reference, ...how, ...index, ...this.#display()], title)];
  }

  #type(): Row[] {
    const { args } = this.#step;
    const field = args.target === undefined ? undefined : this.#touched('target', true);
    const secret = args.masked === true || String(args.text).includes(MASK);
    const text = secret ? this.#elements.secret(field?.title ?? '') : this.#text('text');
    const submit = this.#named('submit');
    if (!field)
      return [row(['Enter Text Direct', text, ...this.#named('clear', 'display'), ...submit])];
    const how = [...field.index, ...this.#named('clear'), ...submit, ...this.#display()];
    return [row(['Enter Text', field.reference, text, ...how], field.title)];
  }

  #swipe(): Row[] {
    const { args } = this.#step;
    const ends = ['from', 'to']
      .filter((name) => args[name] !== undefined)
      .map((name) => ({ name, ...this.#touched(name, false) }));
    const cells = ['Drag', ...ends.map(({ name, reference }) => `${name}=${reference}`)];
    cells.push(...this.#named('direction', 'duration_ms', 'hold_ms'));
    if (typeof args.until === 'string') {
      const locator = locatorToCheck(args.until, this.#resolved(args.until, 'seen'));
      cells.push(`until=${this.#elements.locator(locator)}`);
    }
    return [row([...cells, ...this.#display()], ends[0]?.title)];
  }

  #touch(): Row[] {
    const { action, target } = this.#step.args;
    const finger = this.#named('finger');
    const lift = row([action === 'cancel' ? 'Touch Cancel' : 'Touch Up', ...finger]);
    if (target === undefined) return [lift];
    const { reference, title } = this.#touched('target', false);
    if (action === 'down')
      return [row(['Touch Down', reference, ...finger, ...this.#display()], title)];
    const how = [...finger, ...this.#named('duration_ms'), ...this.#display()];
    const move = row(['Touch Move', reference, ...how]);
    return action === 'move' ? [move] : [move, lift];
  }

  #gesture(): Row[] {
    const { kind, target, paths } = this.#step.args;
    const how = [...this.#named('duration_ms', 'hold_ms'), ...this.#display()];
    if (Array.isArray(paths)) {
      const stop = (written: string): string =>
        this.#elements.target(this.#locate(written, false).targets[0] ?? written);
      const ways = paths.map((path) => cell(String(path).split(' -> ').map(stop).join(' -> ')));
      return [row(['Trace Paths', ...ways, ...how])];
    }
    const head =
      kind === 'pinch' ? ['Pinch', this.#text('scale')] : ['Rotate', this.#text('degrees')];
    const centre = target === undefined ? [] : [this.#touched('target', false).reference];
    return [row([...head, ...centre, ...how])];
  }

  #touched(name: string, indexed: boolean): { reference: string; index: string[]; title: string } {
    const locator = this.#locate(String(this.#step.args[name]), indexed);
    const index = locator.index === undefined ? [] : [`index=${locator.index}`];
    return { reference: this.#elements.locator(locator), index, title: locator.title };
  }

  #locate(written: string, indexed: boolean): ExportedLocator {
    const locator = locatorToTouch(this.#resolved(written, 'touch'), indexed);
    if (locator.role === 'point' && !written.endsWith('%')) this.usedPoint = true;
    return locator;
  }

  #resolved(written: string, use: ResolvedTarget['use']): ResolvedTarget | undefined {
    return this.#step.aims?.find((resolved) => resolved.target === written && resolved.use === use);
  }

  #text(name: string): string {
    return cell(String(this.#step.args[name]));
  }

  #named(...names: string[]): string[] {
    const given = Object.entries(this.#step.args).filter(([name]) => names.includes(name));
    return given.map(([name, value]) => escaped(`${name}=${String(value)}`));
  }

  #display(display = this.#step.display): string[] {
    return display ? [`display=${display}`] : [];
  }
}

/** Undoes the conditions of the session that runs the test, which may still be those of its last step. */
export const RESET_CONDITIONS: Row = {
  cells: ['Call Tool', 'configure_device', '{"reset":true}'],
  kind: 'set-up',
};

const row = (cells: string[], title?: string): Row => ({ cells, kind: 'action', title });
