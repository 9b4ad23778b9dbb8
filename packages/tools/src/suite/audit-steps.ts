// An agent reads what the audit tools reply. In a suite nobody does, so there each of them must
// compare something or fail its step.
import { existsSync } from 'node:fs';
import { hasCode, quote, ThumbwrightError } from '@thumbwright/core';
import type { Call, Report } from '@thumbwright/runtime';
import { baselinePath } from '../audit/baselines.ts';
import { steps } from '../steps.ts';

const AUDIT_TOOLS = /^(compare_screenshot|audit_layout)$/;

/** Refuses an audit that would pass whatever the screen shows. */
export function refuseUncheckedAudit({ tool, args }: Call): void {
  const nested = steps.safeParse(args.steps).data?.find((step) => AUDIT_TOOLS.test(step.tool));
  if (nested) {
    const cause = `${nested.tool} within ${tool.name} could not fail the step`;
    throw new ThumbwrightError('BAD_SUITE', cause, 'Give it a Call Tool step of its own.');
  }
  if (tool.name === 'compare_screenshot' && args.update === true) {
    const hint = 'Take it out, and record baselines with --update-baselines.';
    throw new ThumbwrightError('BAD_SUITE', 'a step with update compares nothing', hint);
  }
}

/** Runs the audit tools as assertions, and any other tool as it is. */
export class AuditSteps {
  /** The baselines that this run has saved. */
  readonly recorded = new Set<string>();
  readonly #folder: string;
  readonly #update: boolean;

  constructor(baselineFolder: string, updateBaselines = false) {
    this.#folder = baselineFolder;
    this.#update = updateBaselines;
  }

  async run(call: Call, send: (call: Call) => Promise<Report>): Promise<Report> {
    if (call.tool.name === 'compare_screenshot') return this.#compare(call, send);
    const report = await send(call);
    return call.tool.name === 'audit_layout' && !report.error ? failUnlessClean(report) : report;
  }

  async #compare(call: Call, send: (call: Call) => Promise<Report>): Promise<Report> {
    const name = String(call.args.baseline);
    const path = baselinePath(this.#folder, name);
    // A baseline is recorded at its first use, and its later uses are compared with that.
    if (this.#update && !this.recorded.has(path)) {
      const report = await send({ ...call, args: { ...call.args, update: true } });
      if (!report.error) this.recorded.add(path);
      return report;
    }
    const hint = 'Record it with --update-baselines (update_baselines in run_suite).';
    if (!existsSync(path)) {
      const cause = `there is no baseline ${quote(name, 80)} in ${this.#folder}, so nothing was compared`;
      return { error: new ThumbwrightError('BASELINE_MISMATCH', cause, hint) };
    }
    const report = await send(call);
    const { error } = report;
    if (!hasCode(error, 'BASELINE_MISMATCH', 'BASELINE_SIZE', 'BAD_IMAGE')) return report;
    // The hints of these errors name an argument that a step may not pass.
    const own = error.hint.replace('update=true', '--update-baselines');
    return { ...report, error: new ThumbwrightError(error.code, error.message, own, error) };
  }
}

function failUnlessClean(report: Report): Report {
  const { lines: [summary = '', ...details] = [], data = {} } = report;
  if (data.clean === true) return report;
  const inconclusive = Array.isArray(data.findings) && data.findings.length === 0;
  const [cause, hint] = inconclusive
    ? [summary, 'Audit a screen that has controls or text in its tree.']
    : [`the layout has ${summary}`, 'Fix them, or choose among the checks with rules.'];
  const error = new ThumbwrightError('EXPECT_FAILED', cause, hint, { details, inconclusive });
  return { ...report, error };
}
