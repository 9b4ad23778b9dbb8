import { quote, type Element } from '@thumbwright/core';
import type { Intent } from './intent.ts';
import type { Broken, Outcome, ToolCall, Workbench } from './types.ts';

/** One try at healing an action. It keeps the steps that a replay would need. */
export class Attempt {
  readonly broken: Broken;
  readonly intent: Intent;
  readonly bench: Workbench;
  /** All that was done, in words. */
  readonly done: string[] = [];
  /** The way that the finger went in the last scroll, since the last step that was kept. */
  scrolled: 'up' | 'down' | undefined;
  readonly #kept: ToolCall[] = [];
  /** What was in reach before that scroll. */
  #inReach: Element[];

  constructor(broken: Broken, intent: Intent, bench: Workbench, first: Element[]) {
    this.broken = broken;
    this.intent = intent;
    this.bench = bench;
    this.#inReach = first.filter(({ point }) => point);
  }

  /** Does the action if one of its own targets now finds one element, and nothing covers that. */
  async asWritten(): Promise<Outcome | undefined> {
    for (const target of this.intent.targets) {
      const [element, ...others] = await this.bench.look(target);
      if (element?.point && others.length === 0) return this.#finish(element, target);
    }
    return undefined;
  }

  /** Does the action on another element, unless only a ref could name that again. */
  async instead(element: Element, why: string): Promise<Outcome | undefined> {
    const target = await this.#nameOf(element);
    if (target === undefined) return undefined;
    this.done.push(`took ${quote(target, 60)} (${why})`);
    return this.#finish(element, target);
  }

  /** A step on the way, on `element` if it has one. False if it failed or changed nothing. */
  async prepare(call: ToolCall, words: string, element?: Element): Promise<boolean> {
    const target = element && (await this.#nameOf(element));
    if (element && target === undefined) return false;
    const step = { ...call, args: { ...call.args, ...(element && { target }) } };
    const { error, verdict } = await this.bench.call(step);
    if (error?.delivery !== 'not_sent') this.done.push(words);
    if (error || verdict === 'unchanged') return false;
    this.#kept.push(...(element && target ? this.#scrollTo(element, target) : []), step);
    this.scrolled = undefined;
    this.#inReach = (await this.bench.look()).filter(({ point }) => point);
    return true;
  }

  unhealed(why: string): Outcome {
    return { status: 'unhealed', summary: [...this.done, why].join('; ') };
  }

  async #finish(element: Element, target: string): Promise<Outcome> {
    const { tool, args } = this.broken;
    const step = { tool, args: { ...args, [this.intent.argument]: target } };
    const { error } = await this.bench.call(step);
    const what = `${tool} ${quote(this.intent.targets[0] ?? '', 60)}`;
    const summary = `${what}: ${this.done.join('; ') || 'it was there at a second look'}`;
    if (error) return { status: 'failed', summary, error };
    const steps = [...this.#kept, ...this.#scrollTo(element, target), step];
    return { status: 'healed', summary, steps };
  }

  /** However much was scrolled in the search, a replay needs one scroll, or none. */
  #scrollTo({ role, label, id }: Element, target: string): ToolCall[] {
    const wasThere = this.#inReach.some(
      (each) => each.role === role && each.label === label && each.id === id,
    );
    if (!this.scrolled || wasThere) return [];
    return [{ tool: 'swipe', args: { direction: this.scrolled, until: target } }];
  }

  /** A label, where one will do, as that is what a person would check the suggestion by. */
  async #nameOf(element: Element): Promise<string | undefined> {
    const targets = await this.bench.describe(element);
    return targets.find((target) => !target.startsWith('#')) ?? targets[0];
  }
}
