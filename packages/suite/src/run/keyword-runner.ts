import { hasCode } from '@thumbwright/core';
import type { SuiteDevice } from '../device.ts';
import { bad } from '../problems.ts';
import type { Case, Project, Step } from '../project/types.ts';
import type { StepResult } from '../results.ts';
import { Arguments } from '../step/arguments.ts';
import { StepContext, type Runner } from '../step/context.ts';
import { AppFailure } from '../step/running-step.ts';
import type { Variables } from '../step/variables.ts';
import type { CaseWork } from './case.ts';
import { DeviceRunner, type RunnerOptions } from './device-runner.ts';
import { keywordOf, moduleOf } from './names.ts';
import type { Plan } from './plan.ts';
import { learnPassword, maskTypedText } from './typed-text.ts';

/** The checker refuses cycles, but cannot follow a module that a variable names. */
const MAX_DEPTH = 50;

/** The result of a step before it has run. */
export function newStepResult(step: Step, module: string, depth: number): StepResult {
  const { keyword, at } = step;
  const params = maskTypedText(step);
  return { keyword, params, at, module, depth, status: 'passed', durationMs: 0, notes: [] };
}

/** Runs a keyword suite's modules on one device. */
export class KeywordRunner extends DeviceRunner implements Runner {
  readonly project: Project;
  ocrRefs = new Map<string, string>();
  variables: Variables;
  #conditionDepth = 0;

  constructor(project: Project, device: SuiteDevice, variables: Variables, options: RunnerOptions) {
    super(device, project.config, options);
    this.project = project;
    this.variables = variables;
  }

  get inCondition(): boolean {
    return this.#conditionDepth > 0;
  }

  /** Without `hooks`, the case is the suite's setup or teardown. Every attempt starts from the variables of now. */
  workOf(each: Case, hooks?: Pick<Plan, 'setup' | 'teardown'>): CaseWork {
    const atStart = this.variables.copy();
    const { setup = [], teardown = [] } = hooks ?? {};
    const runAll = (cases: Case[]): Promise<void> =>
      this.inTurn(
        cases.flatMap(({ steps }) => steps),
        ({ keyword }) => this.runModule(keyword, 0),
        ({ keyword }) => {
          const { name, steps } = moduleOf(this.project, keyword);
          return steps.map((step) => newStepResult(step, name, 0));
        },
      );
    return {
      label: { name: each.name },
      hook: hooks ? undefined : true,
      run: () => {
        this.variables = atStart.copy();
        return runAll([...setup, each]);
      },
      tearDown: teardown.length > 0 ? () => runAll(teardown) : undefined,
      errorDefinitions: this.project.errors,
    };
  }

  async runModule(name: string, depth: number): Promise<void> {
    const module = moduleOf(this.project, name);
    if (depth > MAX_DEPTH) throw bad('the modules call each other without end', 'Use Run Loop.');
    await this.inTurn(
      module.steps,
      (step) => this.runStep(step, module.name, depth),
      (step) => [newStepResult(step, module.name, depth)],
    );
  }

  async tryModule(name: string, depth: number): Promise<boolean> {
    const from = this.steps.length;
    this.#conditionDepth++;
    try {
      await this.runModule(name, depth);
      return true;
    } catch (error) {
      // A lost device or a refusal says nothing about the screen.
      if (!hasCode(error, 'NOT_FOUND', 'EXPECT_FAILED', 'COVERED', 'OFF_SCREEN', 'API_FAILED'))
        throw error;
      if (error.inconclusive || error instanceof AppFailure) throw error;
      for (const step of this.steps.slice(from).filter(({ status }) => status === 'failed')) {
        Object.assign(step, { status: 'skipped', error: undefined });
        step.notes.push(`the test is false: ${error.message}`);
      }
      return false;
    } finally {
      this.#conditionDepth--;
    }
  }

  runStep(step: Step, module: string, depth: number): Promise<void> {
    const { project, device } = this;
    const result = newStepResult(step, module, depth);
    let onDevice = false;
    let args: Arguments | undefined;
    return this.perform(result, {
      run: async () => {
        const { keyword, cells } = keywordOf(project, step);
        onDevice = !keyword.offDevice;
        args = new Arguments(keyword, cells, this.variables, { project, browser: device.browser });
        learnPassword(args, this.options.secrets);
        await keyword.run(args, new StepContext(this, step, args, result));
      },
      hidesText: () => result.params !== step.params,
      display: () => (onDevice ? displayOf(args) : 'none'),
    });
  }
}

/** Unlike `args.display`, this never throws, as the step may have failed on that very cell. */
function displayOf(args: Arguments | undefined): number | undefined {
  const cell = args?.cell('display') ?? '';
  return /^\d+$/.test(cell) ? Number(cell) : undefined;
}
