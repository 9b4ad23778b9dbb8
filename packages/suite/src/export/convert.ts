// Goes through a trace for an export of any format, and says what it leaves out.
import { badArgument, quote, TARGET_ARGUMENT } from '@thumbwright/core';
import { CHECKS, tookEffect } from './set-up.ts';
import { NotReplayable } from './targets.ts';
import type { StepKind, TraceStep } from './trace-step.ts';

/** Writes one call in a format. Its methods throw NotReplayable. */
export interface StepWriter<Step> {
  action(): Step[];
  /** The assertion for the target in argument `name`. */
  check(name: string, state: string): Step;
  /** A target was written as a position on the display, since nothing names it. */
  readonly usedPoint: boolean;
}

type WriterOf<Step> = (call: TraceStep) => StepWriter<Step>;

const EXPECTATIONS = { expect: 'visible', expect_absent: 'gone' };
/** `restore` is the session putting back what it changed. */
const NEVER_STEPS = ['restore', 'run_suite', 'run_keyword', 'start_session', 'end_session'];

/** The steps of each device. `passedOver` is what the caller has left out already. */
export function convertTrace<Step>(
  trace: readonly TraceStep[],
  passedOver: string[],
  writerOf: WriterOf<Step>,
): { byDevice: Map<string | undefined, Step[]>; leftOut: string[]; warnings: string[] } {
  const converter = new TraceConverter(writerOf);
  converter.leftOut.push(...passedOver);
  trace.forEach((step, at) => {
    if (isStep(step, trace[at - 1])) converter.add(step, at + 1);
  });
  const { byDevice, leftOut, warnings, baselines } = converter;
  if (baselines.size > 0) {
    const names = [...baselines].map((each) => quote(each, 80)).join(', ');
    warnings.push(
      `a run needs the baselines ${names}: share --baselines, or use --update-baselines`,
    );
  }
  if (byDevice.size === 0) {
    const cause = 'this session has done nothing that can be replayed';
    const hint = 'Act on a device, then export.';
    throw badArgument(cause, hint, { details: leftOut.slice(0, 10) });
  }
  return { byDevice, leftOut, warnings };
}

/** Warnings for a test that may start anywhere, or that cannot fail. */
export function weaknessesOf(title: string, steps: { kind: StepKind }[]): string[] {
  const warnings: string[] = [];
  if (steps.find(({ kind }) => kind !== 'set-up')?.kind !== 'launch')
    warnings.push(`${quote(title)} does not start with launch_app, so it starts on any screen`);
  if (!steps.some(({ kind }) => kind === 'check'))
    warnings.push(`${quote(title)} asserts nothing; expect and wait_for become assertions`);
  return warnings;
}

/** A batch, a suite or a repaired call has its steps in the trace by themselves, just before it. */
function isStep({ tool, args, within, healed, error }: TraceStep, before?: TraceStep): boolean {
  if (NEVER_STEPS.includes(tool) || 'steps' in args || healed) return false;
  if (before?.within === tool && within !== tool) return false;
  // A failed swipe within an action is healing that scrolled to the end of a list.
  return !(error && tool === 'swipe' && within !== undefined && within in TARGET_ARGUMENT);
}

/** On another device a name such as "notes" may fit another app, whose data must not be cleared. */
function withExactApp(step: TraceStep): TraceStep {
  const { args, app } = step;
  if (step.tool !== 'launch_app' || args.clear !== true || app === undefined) return step;
  return { ...step, args: { ...args, app: String(args.app).replace(/^[^/]*/, app) } };
}

/** Sorts calls into those that replay and those that do not. */
class TraceConverter<Step> {
  readonly byDevice = new Map<string | undefined, Step[]>();
  readonly leftOut: string[] = [];
  readonly warnings: string[] = [];
  readonly baselines = new Set<string>();
  readonly #cleared = new Set<unknown>();
  readonly #launched = new Set<string>();

  readonly #writerOf: WriterOf<Step>;

  constructor(writerOf: WriterOf<Step>) {
    this.#writerOf = writerOf;
  }

  add(step: TraceStep, number: number): void {
    const { tool, args, device, error } = step;
    const call = `call ${number} (${tool})`;
    if (!step.changes && !CHECKS.includes(tool)) return;
    if (error && !tookEffect(step)) {
      this.leftOut.push(`${call} failed with ${error.code}`);
      if (error.delivery === 'sent' || error.delivery === 'maybe_sent')
        this.warnings.push(`${call} failed after its input went out, and later steps may need it`);
    } else {
      const writer = this.#writerOf(this.#withRestart(withExactApp(step)));
      const kept = this.#keep(device, call, () => writer.action());
      if (kept && tool === 'compare_screenshot') this.baselines.add(String(args.baseline));
      for (const [name, state] of Object.entries(EXPECTATIONS)) {
        if (args[name] === undefined) continue;
        const what = `the ${name} of ${call}`;
        const held = step.aims?.some(({ target, use }) => target === args[name] && use !== 'touch');
        if (!kept) this.leftOut.push(`${what} goes with its call`);
        else if (error && !held) this.leftOut.push(`${what} did not hold`);
        else this.#keep(device, what, () => [writer.check(name, state)]);
      }
      if (tool === 'launch_app' && args.clear === true) this.#cleared.add(step.app);
      if (tool === 'clear_app') this.#cleared.add(args.app);
      if (kept && tool === 'app_data' && 'sql' in args && !this.#cleared.has(args.app))
        this.warnings.push(
          `${call} changes rows again in each run, as the test does not start clean`,
        );
      if (kept && writer.usedPoint)
        this.warnings.push(`${call} goes by a share of the display, as nothing names its target`);
    }
  }

  /** A replay must not start where the last one ended, so each app's first launch is a restart. */
  #withRestart(step: TraceStep): TraceStep {
    const key = `${step.device} ${step.app ?? String(step.args.app)}`;
    if (step.tool !== 'launch_app' || this.#launched.has(key)) return step;
    this.#launched.add(key);
    return { ...step, args: { ...step.args, restart: true } };
  }

  #keep(device: string | undefined, what: string, write: () => Step[]): boolean {
    try {
      const steps = [...(this.byDevice.get(device) ?? []), ...write()];
      if (steps.length > 0) this.byDevice.set(device, steps);
      return true;
    } catch (error) {
      if (!(error instanceof NotReplayable)) throw error;
      this.leftOut.push(`${what}: ${error.message}`);
      return false;
    }
  }
}
