// An agent reads what the audit tools reply. A suite has nobody to read it, so there each of them
// either compares something or fails its step.
import { existsSync } from 'node:fs';
import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Args, Call, Report } from '@thumbwright/runtime';
import { baselinePath } from '../audit/baselines.ts';

const CHECKS = /^(compare_screenshot|audit_layout)$/;

export class Checks {
  /** The baselines that this run has saved. */
  readonly recorded = new Set<string>();
  readonly #folder: string;
  readonly #update: boolean;

  constructor(baselineFolder: string, updateBaselines: boolean) {
    this.#folder = baselineFolder;
    this.#update = updateBaselines;
  }

  /** Refuses a call that would pass whatever the screen shows. */
  refuseVacuous({ tool, args }: Call): void {
    const inner = Array.isArray(args.steps) ? (args.steps as Args[]) : [];
    const nested = inner.map((step) => String(step.tool)).find((name) => CHECKS.test(name));
    if (nested !== undefined) {
      const cause = `${nested} within ${tool.name} could not fail the step`;
      throw new ThumbwrightError('BAD_SUITE', cause, 'Give it a Call Tool step of its own.');
    }
    if (tool.name === 'compare_screenshot' && args.update === true) {
      const hint = 'Take it out, and record baselines with --update-baselines.';
      throw new ThumbwrightError('BAD_SUITE', 'a step with update compares nothing', hint);
    }
  }

  async run(call: Call, send: (call: Call) => Promise<Report>): Promise<Report> {
    if (call.tool.name === 'compare_screenshot') return this.#compare(call, send);
    const report = await send(call);
    return call.tool.name === 'audit_layout' && !report.error ? judgeAudit(report) : report;
  }

  async #compare(call: Call, send: (call: Call) => Promise<Report>): Promise<Report> {
    const name = String(call.args.baseline);
    const path = baselinePath(this.#folder, name);
    // A name is recorded at its first use, and its later uses are compared with that.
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
    if (!error?.hint.includes('update=true')) return report;
    const own = error.hint.replace('update=true', '--update-baselines');
    return { ...report, error: new ThumbwrightError(error.code, error.message, own, error) };
  }
}

function judgeAudit(report: Report): Report {
  const { lines: [summary = '', ...details] = [], data = {} } = report;
  if (data.clean === true) return report;
  const inconclusive = (data.findings as unknown[]).length === 0;
  const [cause, hint] = inconclusive
    ? [summary, 'Audit a screen that has controls or text in its tree.']
    : [`the layout has ${summary}`, 'Fix them, or choose among the checks with rules.'];
  const error = new ThumbwrightError('EXPECT_FAILED', cause, hint, { details, inconclusive });
  return { ...report, error };
}
