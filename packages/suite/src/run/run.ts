// Runs a keyword suite, or one keyword.
import type { SuiteDevice } from '../device.ts';
import type { Case, Project, Step } from '../project/types.ts';
import type { CaseResult, RunResult, StepResult } from '../results.ts';
import { Variables, type VariableEntry } from '../step/variables.ts';
import { Checker, type CheckOptions } from './check.ts';
import type { RunnerOptions } from './device-runner.ts';
import { KeywordRunner, newStepResult } from './keyword-runner.ts';
import { learnSecrets, maskError, maskStep } from './masking.ts';
import { moduleOf } from './names.ts';
import { skipped, startRun } from './outcomes.ts';
import { planOf, type Filters } from './plan.ts';
import { runSchedule, type ScheduleOptions } from './schedule.ts';

export interface RunOptions extends ScheduleOptions, CheckOptions, Filters {}

function entriesOf({ elements }: Project): [string, VariableEntry][] {
  return [...elements].map(([name, cells]) => [name, { cells }]);
}

/** What a dry run shows of a case. */
function dryRunSteps(project: Project, cases: Case[]): StepResult[] {
  const modules = cases.flatMap(({ steps }) =>
    steps.map((step) => moduleOf(project, step.keyword)),
  );
  return modules.flatMap(({ name: module, steps }) =>
    steps.map((step): StepResult => ({ ...newStepResult(step, module, 0), status: 'skipped' })),
  );
}

function throwIfProblems(checker: Checker, notices: string[], { secrets }: RunnerOptions): void {
  try {
    checker.problems.throwIfAny(notices);
  } catch (thrown) {
    throw maskError(thrown, secrets);
  }
}

/**
 * Throws for a suite that fails its check, before any device is opened. Later failures are in the
 * result.
 */
export async function runSuite(project: Project, options: RunOptions): Promise<RunResult> {
  const { host, secrets, dryRun } = options;
  const finish = startRun(project.name, options);
  learnSecrets(project, secrets);
  const plan = planOf(project, options);
  const { suiteSetup, setup, cases, teardown, suiteTeardown } = plan;
  const variables = new Variables(new Map(entriesOf(project)), host, secrets);
  const checker = new Checker(project, variables, options);
  const withHooks = (each: Case): Case[] => [...setup, each, ...teardown];
  await checker.checkCases([...suiteSetup, ...cases.flatMap(withHooks), ...suiteTeardown]);
  throwIfProblems(checker, project.notices, options);

  const listed = (each: Case, hook?: true): CaseResult => ({
    ...skipped(
      { name: each.name },
      'dry run',
      dryRunSteps(project, hook ? [each] : withHooks(each)),
    ),
    hook,
  });
  const results = dryRun
    ? [
        ...suiteSetup.map((each) => listed(each, true)),
        ...cases.map((each) => listed(each)),
        ...suiteTeardown.map((each) => listed(each, true)),
      ]
    : await runSchedule<Case>(
        {
          suiteSetup,
          cases,
          suiteTeardown,
          labelOf: ({ name }) => ({ name }),
          open(device) {
            const runner = new KeywordRunner(project, device, variables.copy(), options);
            return {
              runner,
              workOf: (each) => runner.workOf(each, cases.includes(each) ? plan : undefined),
            };
          },
        },
        options,
      );
  return finish(results, [...project.notices, ...plan.notices, ...checker.notices]);
}

/** The state that `runKeyword` keeps from one call to the next. */
export interface KeywordState {
  variables: Map<string, VariableEntry>;
  app?: string;
  ocrRefs?: Map<string, string>;
}

/** Runs one step by itself, and gives its result first, then those of the steps within it. */
export async function runKeyword(
  project: Project,
  step: Step,
  state: KeywordState,
  options: RunnerOptions & CheckOptions & { connect: () => Promise<SuiteDevice> },
): Promise<StepResult[]> {
  const { host, secrets } = options;
  learnSecrets(project, secrets, step.params);
  const entries = new Map([...entriesOf(project), ...state.variables]);
  const variables = new Variables(entries, host, secrets);
  const checker = new Checker(project, variables, options);
  for (const name of state.variables.keys()) checker.sets(name);
  await checker.checkStep(step);
  throwIfProblems(checker, [], options);
  const runner = new KeywordRunner(project, await options.connect(), variables, options);
  runner.app = state.app;
  runner.ocrRefs = state.ocrRefs ??= runner.ocrRefs;
  // The failure is in the step's result.
  await runner.runStep(step, '', 0).catch(() => undefined);
  state.app = runner.app;
  state.variables = new Map([...entries].filter(([, entry]) => 'text' in entry));
  return runner.steps.map((each) => maskStep(each, secrets));
}
