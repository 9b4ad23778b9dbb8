// Runs the flows of a workspace, each as one case.
import { hasCode } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import type { ErrorRules } from '../../project/types.ts';
import type { CaseLabel, RunResult } from '../../results.ts';
import { skipped, startRun } from '../../run/outcomes.ts';
import { filterNames, type Filters } from '../../run/plan.ts';
import { runSchedule, type ScheduleOptions } from '../../run/schedule.ts';
import { checkToolCalls, type CheckToolCall } from '../check-tools.ts';
import type { Flow, Workspace } from '../types.ts';
import { appIdsIn, packagesOf } from './apps.ts';
import { FlowRunner, type FlowSetting } from './flow-runner.ts';
import { checkReferences } from './references.ts';
import { learnFlowSecrets } from './secrets.ts';
import { dryRunSteps } from './step-result.ts';
import { typedVariables } from './typed-text.ts';
import { contentsOf, definitionsIn, sourcesIn, type Contents } from './walk.ts';

export interface FlowOptions extends ScheduleOptions, Filters {
  /** The variables of `-e`. */
  env?: Record<string, string>;
  /** Where commands save their files. */
  outputFolder: string;
  /** With this, `assertScreenshot` saves its reference images, and lists them here. */
  newBaselines?: Set<string>;
  errorRules?: ErrorRules;
  checkToolCall?: CheckToolCall;
  /** Is told of each app that the flows name, before any runs. `inHeader` marks a flow's own app. */
  onApp?: (app: string, inHeader: boolean) => void;
}

const SET_BY_RUNNER = /^MAESTRO_(FILENAME|DEVICE_UDID|SHARD_ID|SHARD_INDEX)$/;

/** `env`, and the shell's `MAESTRO_` variables that the flows name and `env` does not set. */
function givenVariables(
  contents: Contents,
  env: Record<string, string>,
  host: HostAccess,
  notices: string[],
): Map<string, string> {
  const given = new Map(Object.entries(env).filter(([name]) => !SET_BY_RUNNER.test(name)));
  const named = new Set(sourcesIn(contents).flatMap((text) => text.match(/\bMAESTRO_\w+/g) ?? []));
  for (const name of named) {
    if (given.has(name) || SET_BY_RUNNER.test(name)) continue;
    try {
      const value = host.variable(name);
      if (value) given.set(name, value);
    } catch (error) {
      // The flow may have a default for it.
      if (!hasCode(error, 'POLICY_DENIED')) throw error;
      notices.push(`${error.message}, so the flows do not get it from the shell. ${error.hint}`);
    }
  }
  return given;
}

/** CI servers merge cases of one name, so flows that share theirs get their files after it. */
function labelOf(flow: Flow, all: Flow[]): CaseLabel {
  const { name, at, tags, properties } = flow;
  const shared = all.some((other) => other !== flow && other.name === name);
  return { name: shared ? `${name} (${at.file})` : name, file: at.file, tags, properties };
}

/** Throws for filters that leave no flow, before any device is opened. Later failures are in the result. */
export async function runFlows(workspace: Workspace, options: FlowOptions): Promise<RunResult> {
  const {
    host,
    secrets,
    env = {},
    outputFolder,
    newBaselines,
    errorRules = workspace.errorRules,
  } = options;
  const finish = startRun(workspace.name, options);
  const all = [...workspace.ordered, ...workspace.others];
  const namesOf = (flow: Flow): string[] => [flow.name, labelOf(flow, all).name, flow.at.file];
  const { isWanted, notices } = filterNames([...new Set(all.flatMap(namesOf))], options);
  const wanted = (flows: Flow[]): Flow[] => flows.filter((flow) => isWanted(...namesOf(flow)));
  const [ordered, others] = [wanted(workspace.ordered), wanted(workspace.others)];
  const flows = [...ordered, ...others];
  if (flows.length === 0) throw bad('no flow is left to run', 'Check the filters.');

  const contents = contentsOf(flows);
  const given = givenVariables(contents, env, host, notices);
  learnFlowSecrets(contents, given, secrets, notices);
  if (!newBaselines) await checkReferences(contents.commands, host);
  if (options.checkToolCall) checkToolCalls(contents.commands, options.checkToolCall);
  notices.unshift(...workspace.notices);
  const { disableAnimations, continueOnFailure } = workspace;
  const setting: FlowSetting = {
    given,
    typedVariables: typedVariables(contents),
    outputFolder,
    newBaselines,
    disableAnimations,
    errorRules,
  };
  if (options.dryRun) {
    const listed = flows.map((flow) =>
      skipped(labelOf(flow, all), 'dry run', dryRunSteps(flow, setting.typedVariables)),
    );
    return finish(listed, notices);
  }

  const definitions = [...given, ...definitionsIn(contents)];
  for (const appId of appIdsIn(contents)) {
    const inHeader = flows.some((flow) => flow.appId === appId);
    for (const app of packagesOf(appId, definitions)) options.onApp?.(app, inHeader);
  }
  const results = await runSchedule<Flow>(
    {
      sequence: ordered.length > 0 ? { cases: ordered, continueOnFailure } : undefined,
      cases: others,
      labelOf: (flow) => labelOf(flow, all),
      open(device, index) {
        const runner = new FlowRunner(device, index, setting, options);
        return { runner, workOf: (flow) => runner.workOf(flow, labelOf(flow, all)) };
      },
    },
    options,
  );
  return finish(results, notices);
}
