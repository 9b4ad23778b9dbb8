import { asError, hasCode } from '@thumbwright/core';
import type { Args, Report } from '../report.ts';
import type { Call, Context, DeviceContext, HealRequest } from '../tool.ts';
import { HealContext } from './context.ts';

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
  const healContext = new HealContext(call, context);
  const fallbacks = request ? request.fallbacks : [];
  const failed = { tool: call.tool.name, args: call.args, error, fallbacks, secrets };
  const outcome = await heal(failed, healContext);
  if (!outcome) return report;
  const { last = {}, notes } = healContext;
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
    return { tool, ...healContext.displayArg, ...rest, ...text };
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
