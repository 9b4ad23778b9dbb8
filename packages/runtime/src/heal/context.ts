import {
  hasCode,
  parseTarget,
  type Element,
  type Rect,
  type ResolvedTarget,
} from '@thumbwright/core';
import { formatCost, type Screen } from '@thumbwright/device';
import { paintOver } from '@thumbwright/imaging';
import type { Args, Report } from '../report.ts';
import { secretAreasOn } from '../session/secret-areas.ts';
import type { Call, DeviceContext } from '../tool.ts';
import type { ToolCall } from './types.ts';

/** The display on which an action failed. Input goes back in through the runtime, so the policy applies. */
export class HealContext {
  /** Puts a paid question about the screen, with `hidden` and any secrets painted over. Absent without a vision provider. */
  readonly ask?: (question: string, hidden: Rect[]) => Promise<string>;
  /** What the model cost. */
  readonly notes: string[] = [];
  /** The report of the last action. */
  last: Report | undefined;
  readonly #failed: Call;
  readonly #context: DeviceContext;
  readonly #options: { display?: number; signal: AbortSignal };
  /** The screen is kept until the next input, since reading it can take a second. */
  #screen: Promise<Screen> | undefined;

  constructor(failed: Call, context: DeviceContext) {
    const { vision, device, session, signal } = context;
    const { display, target = failed.args.from } = failed.args;
    const named = typeof target === 'string' ? parseTarget(target).display : undefined;
    this.#failed = failed;
    this.#context = context;
    this.#options = { display: typeof display === 'number' ? display : named, signal };
    this.ask =
      vision &&
      (async (question, hidden) => {
        const { frame } = await device.screenshot(this.#options);
        // The model sees no typed text at all, so the screen is treated as if that were a secret.
        const secrets = { any: true, within: (texts: unknown) => session.secrets.within(texts) };
        const areas = [...hidden, ...secretAreasOn(await this.#observe(), secrets)];
        const answer = await vision.ask(paintOver(frame, areas), question, signal);
        this.notes.push(`asked the vision provider (${formatCost(answer)})`);
        if (answer.alert) this.notes.push(answer.alert);
        return answer.text;
      });
  }

  /** The argument that sends an action to this display. */
  get displayArg(): Args {
    const { display } = this.#options;
    return display ? { display } : {};
  }

  /** Runs an action, which is not itself healed. */
  async act({ tool, args }: ToolCall): Promise<Report> {
    const { device, prepare, run, onSend } = this.#context;
    const call = prepare(tool, { ...this.displayArg, ...args, device: device.driver.id });
    const isRetry = call.tool === this.#failed.tool;
    this.last = await run(call, { heal: false, onSend: isRetry ? onSend : undefined });
    this.#screen = undefined;
    return this.last;
  }

  /** Every element, or those that a target matches. */
  async elements(target?: string): Promise<Element[]> {
    if (target === undefined) return (await this.#observe()).elements;
    try {
      return (await this.#context.device.find(target, this.#options)).elements;
    } catch (error) {
      // A fallback may be meant for another driver.
      if (hasCode(error, 'UNSUPPORTED')) return [];
      throw error;
    }
  }

  async keyboardShown(): Promise<boolean> {
    return (await this.#observe()).window.keyboard;
  }

  /** The targets that would find the element in another run. */
  targetsOf(element: Element): Promise<ResolvedTarget['targets']> {
    return this.#context.device.targetsOf(element, this.#options);
  }

  #observe(): Promise<Screen> {
    return (this.#screen ??= this.#context.device.observe(this.#options));
  }
}
