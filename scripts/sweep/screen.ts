// Sweeps one screen: acts on each of its elements, and compares each reply with the truth.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Element } from '@thumbwright/core';
import type { FrameworkDevice } from '../framework-device/device.ts';
import type { Probe } from '../framework-device/probe.ts';
import type { Reply, Server } from '../jobs/server.ts';
import {
  changedValue,
  difference,
  withoutCursor,
  isSame,
  nameOf,
  viewsAt,
  windowsKey,
  wrongTaker,
} from './truth.ts';

const CALL_MS = 120_000;
const LOOK_MS = 250;
/** A screen that changes without input for this long moves by itself. */
const REST_LIMIT_MS = 2500;
/** A clock ticks within this time. */
const OPENING_REST_MS = 1250;
const AFTER_REST_MS = 500;
const TIMER_MS = 4000;

export type Finding =
  | 'wrong view'
  | 'false changed'
  | 'false unchanged'
  | 'changed after the reply'
  | 'settled too early'
  | 'swipe changed a value'
  | 'fell back';

const BY_TIMER: Finding[] = ['false unchanged', 'changed after the reply'];

export interface Action {
  call: string;
  reply: string;
  /** The reply's verdict, or `refused` when it sent no input, or `failed` when it did. */
  verdict: string;
  touches: number;
  /** False when the screen moves by itself, so that only a new window shows what the action did. */
  verdictJudged: boolean;
  findings: { kind: Finding; detail: string }[];
}

export interface ScreenResult {
  screen: string;
  /** Why the screen could not run, or the product could not read it. */
  notRun?: string;
  unread?: string;
  actions: Action[];
}

type Listed = Pick<Element, 'ref' | 'role' | 'label' | 'id' | 'bounds'>;

const identity = ({ role, label, id, bounds }: Listed): string =>
  JSON.stringify([role, label, id, bounds]);

export class ScreenSweep {
  readonly #device: FrameworkDevice;
  readonly #server: Server;
  readonly #screen: string;
  readonly #app: string;
  #restless = false;
  #listed: Listed[] = [];

  /** `screen` is `package/activity`. */
  constructor(device: FrameworkDevice, server: Server, screen: string) {
    this.#device = device;
    this.#server = server;
    this.#screen = screen;
    this.#app = screen.replace(/\/.*/, '');
  }

  async run(): Promise<ScreenResult> {
    const result: ScreenResult = { screen: this.#screen, actions: [] };
    let opened = await this.#open(OPENING_REST_MS);
    if (opened.app !== this.#app) return { ...result, notRun: await this.#whyNotRunning() };
    const first = await this.#observe();
    if (typeof first === 'string') return { ...result, unread: first };

    let [now, listedAt, listed] = [opened, opened, first];
    for (const [index, element] of first.entries()) {
      const find = (): Listed | undefined =>
        listed.find((one) => one.ref === element.ref || identity(one) === identity(element));
      if (windowsKey(now) === windowsKey(opened) && !isSame(now, listedAt)) {
        [listedAt, listed] = [now, await this.#elements()];
      }
      if (windowsKey(now) !== windowsKey(opened) || !find()) {
        now = listedAt = opened = await this.#open(AFTER_REST_MS);
        listed = await this.#elements();
      }
      // A clock or a random layout lists something else in the element's place each time.
      const target = find() ?? listed[index];
      if (!target) continue;
      now = await this.#act(target, now, result.actions);
      if (now.activityKey !== opened.activityKey || now.windows.length <= opened.windows.length) {
        continue;
      }
      // The action opened a dialog or a menu. A different one of its elements is tried each time.
      const inside = await this.#elements();
      const chosen = inside.at(-1 - (index % inside.length));
      if (chosen) now = await this.#act(chosen, now, result.actions);
    }
    await this.#excuseTimers(result.actions);
    return result;
  }

  async #act(element: Listed, last: Probe, actions: Action[]): Promise<Probe> {
    const before = await this.#probe();
    const restless = this.#restless || !isSame(last, before);
    const isDrag = element.role === 'list';
    const [tool, args] = isDrag
      ? ['swipe', { direction: 'up', from: element.ref }]
      : ['tap', { target: element.ref }];
    const reply = await this.#call(tool, args);
    const atReply = await this.#probe();
    const { probe: after, rested } = await this.#rest(AFTER_REST_MS, atReply);
    this.#restless = !rested;

    const since = before.touches.at(-1)?.time ?? 0;
    const touches = after.touches.filter(({ time }) => time > since);
    const noVerdict = touches.length > 0 ? 'failed' : 'refused';
    const action: Action = {
      call: `${tool} ${element.ref} ${element.role} ${JSON.stringify(element.label.slice(0, 60))}`,
      reply: reply.text,
      verdict: (reply.data as { verdict?: string } | undefined)?.verdict ?? noVerdict,
      touches: touches.length,
      verdictJudged: !restless || windowsKey(before) !== windowsKey(after),
      findings: [],
    };
    const note = (kind: Finding, detail: string | false | undefined): void => {
      if (detail) action.findings.push({ kind, detail });
    };
    // The reply may say that a plain text passes its touch to a control, which is then the one named.
    const passedTo = /takes no touches, so this one goes to (e\d+)/.exec(reply.text)?.[1];
    const meant = this.#listed.find(({ ref }) => ref === passedTo) ?? element;
    const named = viewsAt(meant, before).map(nameOf).join(', ');
    for (const touch of touches) {
      const wrong = wrongTaker(touch, meant, before, isDrag);
      note('wrong view', wrong && `${wrong}, and not ${named}`);
    }
    if (action.verdictJudged) {
      const { verdict } = action;
      if (verdict === 'unchanged' && !isSame(before, after)) {
        const kind = isSame(before, atReply) ? 'changed after the reply' : 'false unchanged';
        note(kind, difference(before, after));
      }
      if (verdict === 'changed') {
        note('false changed', isSame(before, after) && 'the views and pixels are the same');
        note('settled too early', atReply.activityKey !== after.activityKey && after.activity);
      }
    }
    const spun = isDrag && !restless ? changedValue(before, after) : undefined;
    note('swipe changed a value', spun && nameOf(spun));
    note('fell back', reply.fallback);
    actions.push(action);
    return after;
  }

  /** A slow timer, such as a slide show's, changes a screen that looked at rest before an action. */
  async #excuseTimers(actions: Action[]): Promise<void> {
    const doubtful = actions.filter(({ findings }) =>
      findings.some(({ kind }) => BY_TIMER.includes(kind)),
    );
    if (doubtful.length === 0) return;
    const opened = await this.#open(OPENING_REST_MS);
    const { probe, rested } = await this.#rest(TIMER_MS, opened);
    if (rested && isSame(opened, probe)) return;
    for (const action of doubtful) {
      action.verdictJudged = false;
      action.findings = action.findings.filter(({ kind }) => !BY_TIMER.includes(kind));
    }
  }

  async #probe(): Promise<Probe> {
    return withoutCursor(await this.#device.probe());
  }

  async #open(restMs: number): Promise<Probe> {
    await this.#device.shell(
      `logcat -c -b all; pm clear ${this.#app}; am start -W -n '${this.#screen}'`,
    );
    const { probe, rested } = await this.#rest(restMs, await this.#probe());
    this.#restless = !rested;
    return probe;
  }

  /** Waits until nothing has changed for a time. */
  async #rest(restMs: number, first: Probe): Promise<{ probe: Probe; rested: boolean }> {
    const start = performance.now();
    let [probe, changedAt] = [first, start];
    while (performance.now() - changedAt < restMs) {
      if (changedAt - start > REST_LIMIT_MS) return { probe, rested: false };
      await sleep(LOOK_MS);
      const next = await this.#probe();
      if (!isSame(probe, next)) changedAt = performance.now();
      probe = next;
    }
    return { probe, rested: true };
  }

  /** Gives the error when the screen cannot be read. */
  async #observe(): Promise<Listed[] | string> {
    const reply = await this.#call('observe', {});
    const data = reply.data as { elements?: Listed[] } | undefined;
    this.#listed = data?.elements ?? [];
    return reply.failed ? reply.text : this.#listed;
  }

  async #elements(): Promise<Listed[]> {
    const elements = await this.#observe();
    return typeof elements === 'string' ? [] : elements;
  }

  #call(tool: string, args: Record<string, unknown>): Promise<Reply> {
    return this.#server.call(tool, args, AbortSignal.timeout(CALL_MS));
  }

  async #whyNotRunning(): Promise<string> {
    const log = (await this.#device.shell('logcat -d -b crash')).stdout.toString();
    const causes = [
      ...log.matchAll(/AndroidRuntime: (?:Caused by: )?([\w.$]+(?:Exception|Error)\b.*)/g),
    ];
    return causes.at(-1)?.[1] ?? 'it closed itself, or is not exported';
  }
}
