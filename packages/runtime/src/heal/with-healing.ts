import { asError, hasCode, parseTarget, type Rect } from '@thumbwright/core';
import { formatCost, type Screen } from '@thumbwright/device';
import { paintOver } from '@thumbwright/imaging';
import type { Args, Report } from '../report.ts';
import type { Call, Context, DeviceContext, HealRequest } from '../tool.ts';
import type { ToolCall, Workbench } from './types.ts';

/** The report of `running`, or, if it found no target and healing is on, that of its repair. */
export async function withHealing(
  running: Promise<Report>,
  call: Call,
  context: Context | DeviceContext,
  request: HealRequest | undefined,
): Promise<Report> {
  const { session, settings } = context;
  if (!(request ?? session.heal ?? settings.heal) || !('device' in context)) return running;
  const report = await running.catch((thrown: unknown): Report => ({ error: asError(thrown) }));
  const { error } = report;
  if (!error || !hasCode(error, 'NOT_FOUND', 'COVERED')) return report;

  const { heal } = await import('./heal.ts');
  const { secrets } = session;
  const bench = new Bench(call, context);
  const fallbacks = request ? request.fallbacks : [];
  const broken = { tool: call.tool.name, args: call.args, error, fallbacks, secrets };
  const outcome = await heal(broken, bench);
  if (!outcome) return report;
  const { last = {}, notes } = bench;
  const summary = secrets.mask(outcome.summary);
  if (outcome.status !== 'healed') {
    const tried = outcome.status === 'failed' ? 'repaired, but failed' : 'not healed';
    // Even a search that found nothing may have moved the screen.
    const result = outcome.status === 'failed' ? last : { error, views: last.views };
    const data = { healed: false, heal_summary: `${tried}: ${summary}` };
    return { ...result, data, notes: [data.heal_summary, ...notes] };
  }
  const steps = outcome.steps.map(({ tool, args }, at, all): Args => {
    const shown = at === all.length - 1 ? call.tool.traced?.(args, last) : undefined;
    const { masked: _, ...rest } = shown ?? args;
    const text = typeof rest.text === 'string' ? { text: secrets.mask(rest.text) } : {};
    return { tool, ...bench.display, ...rest, ...text };
  });
  return {
    ...last,
    lines: [
      `healed: ${summary}`,
      `suggested steps: ${JSON.stringify(steps)}`,
      ...(last.lines ?? []),
    ],
    notes: [...(last.notes ?? []), ...notes],
    healing: { healed: true, heal_summary: summary, suggested_steps: steps },
  };
}

/** Lends the healer one display. All of its input goes back in through the dispatcher, and so the policy. */
class Bench implements Workbench {
  readonly ask: Workbench['ask'];
  /** What the model cost. */
  readonly notes: string[] = [];
  last: Report | undefined;
  readonly #broken: Call;
  readonly #context: DeviceContext;
  readonly #where: { display?: number; signal: AbortSignal };
  /** Kept until the next input, since a dump can take a second. */
  #screen: Promise<Screen> | undefined;

  constructor(broken: Call, context: DeviceContext) {
    this.#broken = broken;
    this.#context = context;
    const { display, target, from } = broken.args as {
      display?: number;
      target?: string;
      from?: string;
    };
    const written = target ?? from;
    const named = written === undefined ? undefined : parseTarget(written).display;
    this.#where = { display: display ?? named, signal: context.signal };
    const { vision, device, signal } = context;
    this.ask =
      vision &&
      (async (question: string, hidden: Rect[]): Promise<string> => {
        const { frame } = await device.screenshot(this.#where);
        const answer = await vision.ask(paintOver(frame, hidden), question, signal);
        this.notes.push(`asked the vision provider (${formatCost(answer)})`);
        if (answer.alert) this.notes.push(answer.alert);
        return answer.text;
      });
  }

  /** The argument that sends a step to this display. */
  get display(): Args {
    const { display } = this.#where;
    return display ? { display } : {};
  }

  async call({ tool, args }: ToolCall): ReturnType<Workbench['call']> {
    const { device, prepare, run, onSend } = this.#context;
    const call = prepare(tool, { ...this.display, ...args, device: device.driver.id });
    const own = call.tool === this.#broken.tool;
    this.last = await run(call, { heal: false, onSend: own ? onSend : undefined });
    this.#screen = undefined;
    return { error: this.last.error, verdict: this.last.action?.verdict };
  }

  readonly look: Workbench['look'] = async (target) => {
    if (target === undefined) return (await this.#whole()).elements;
    try {
      return (await this.#context.device.find(target, this.#where)).elements;
    } catch (error) {
      // A fallback may be meant for another driver.
      if (hasCode(error, 'UNSUPPORTED')) return [];
      throw error;
    }
  };

  readonly keyboardShown = async (): Promise<boolean> => (await this.#whole()).window.keyboard;

  readonly describe: Workbench['describe'] = (element) =>
    this.#context.device.targetsOf(element, this.#where);

  #whole(): Promise<Screen> {
    return (this.#screen ??= this.#context.device.observe(this.#where));
  }
}
