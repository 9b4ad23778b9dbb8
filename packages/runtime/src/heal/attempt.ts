import { quote, type Element } from '@thumbwright/core';
import type { HealContext } from './context.ts';
import type { Intent } from './intent.ts';
import type { FailedAction, HealOutcome, ToolCall } from './types.ts';

/** One try at healing an action. It keeps the steps that a replay would need. */
export class HealAttempt {
  readonly failed: FailedAction;
  readonly intent: Intent;
  readonly context: HealContext;
  /** What the attempt has done, for its summary. */
  readonly log: string[] = [];
  /** The finger's direction in the last scroll, unless a step was kept after it. */
  scrolled: 'up' | 'down' | undefined;
  readonly #kept: ToolCall[] = [];
  /** The elements that a tap could reach before that scroll. */
  #inReach: Element[];

  constructor(failed: FailedAction, intent: Intent, context: HealContext, first: Element[]) {
    this.failed = failed;
    this.intent = intent;
    this.context = context;
    this.#inReach = first.filter(({ point }) => point);
  }

  /** Does the action if one of its own targets now finds one element, and nothing covers that. */
  async retryAsWritten(): Promise<HealOutcome | undefined> {
    for (const target of this.intent.targets) {
      const [element, ...others] = await this.context.elements(target);
      const isClear = others.length === 0 || this.intent.takesFirst;
      if (element?.point && isClear) return this.#finish(element, target);
    }
    return undefined;
  }

  /** Does the action on another element, unless only a ref could name that again. */
  async retryOn(element: Element, why: string): Promise<HealOutcome | undefined> {
    const target = await this.#nameOf(element);
    if (target === undefined) return undefined;
    this.log.push(`took ${quote(target, 60)} (${why})`);
    return this.#finish(element, target);
  }

  /**
   * Runs a step that may uncover the target, on `element` if given. False if it failed or changed
   * nothing.
   */
  async prepare(call: ToolCall, words: string, element?: Element): Promise<boolean> {
    const target = element && (await this.#nameOf(element));
    if (element && target === undefined) return false;
    const step = { ...call, args: { ...call.args, ...(element && { target }) } };
    const { error, action } = await this.context.act(step);
    if (error?.delivery !== 'not_sent') this.log.push(words);
    if (error || action?.verdict === 'unchanged') return false;
    this.#kept.push(...(element && target ? this.#scrollTo(element, target) : []), step);
    this.scrolled = undefined;
    this.#inReach = (await this.context.elements()).filter(({ point }) => point);
    return true;
  }

  unhealed(why: string): HealOutcome {
    return { status: 'unhealed', summary: [...this.log, why].join('; ') };
  }

  async #finish(element: Element, target: string): Promise<HealOutcome> {
    const { tool, args } = this.failed;
    const { nth, ...others } = args;
    // The first match of another target may be a title that repeats the control's words.
    const kept = nth !== undefined && this.intent.targets.includes(target) ? args : others;
    const step = { tool, args: { ...kept, [this.intent.argument]: target } };
    const { error } = await this.context.act(step);
    const what = `${tool} ${quote(this.intent.targets[0] ?? '', 60)}`;
    const summary = `${what}: ${this.log.join('; ') || 'it was there at a second look'}`;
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

  /** A target for the element. A label comes before an id, since a person can check a label. */
  async #nameOf(element: Element): Promise<string | undefined> {
    const targets = await this.context.targetsOf(element);
    return targets.find((target) => !target.startsWith('#')) ?? targets[0];
  }
}
