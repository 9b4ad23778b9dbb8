// Loads what run_suite is given, flows or a keyword suite, into one shape.
import { badArgument, quote } from '@thumbwright/core';
import type { Args, Context } from '@thumbwright/runtime';
import type { DriverSource, FlowOptions, HostAccess, RunResult } from '@thumbwright/suite';
import type { RunArgs } from './run-args.ts';
import { prepareStep } from './step-tools.ts';

const FOR_FLOWS = ['include_tags', 'exclude_tags', 'flow_config'] as const;

export interface Tests {
  /** These three are from the config. */
  reportFolder?: string;
  source?: DriverSource;
  selfHeal?: boolean;
  run(options: Omit<FlowOptions, 'host'> & { source?: DriverSource }): Promise<RunResult>;
}

function variablesOf({ env = {} }: RunArgs): Record<string, string> {
  const textOf = (value: unknown): string =>
    typeof value === 'string' ? value : JSON.stringify(value);
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, textOf(value)]));
}

/** `fail_on_errors` replaces the config's, and `ignore_errors` adds to it. */
function errorRulesOf(
  args: RunArgs,
  configured: FlowOptions['errorRules'],
): FlowOptions['errorRules'] {
  return {
    failOnErrors: args.fail_on_errors ?? configured?.failOnErrors,
    ignoreErrors: [...(configured?.ignoreErrors ?? []), ...(args.ignore_errors ?? [])],
  };
}

export async function loadTests(args: RunArgs, host: HostAccess, context: Context): Promise<Tests> {
  const { loadWorkspace, runFlows } = await import('@thumbwright/suite');
  const workspace = await loadWorkspace([args.path, ...(args.more_paths ?? [])], host, {
    includeTags: args.include_tags,
    excludeTags: args.exclude_tags,
    config: args.flow_config,
  });
  if (!workspace) return loadKeywordSuite(args, host, context);
  const own = {
    host,
    env: variablesOf(args),
    errorRules: errorRulesOf(args, workspace.errorRules),
    checkToolCall: (tool: string, given: Args) => prepareStep(context, tool, given),
  };
  return {
    reportFolder: workspace.output,
    run: (options) => runFlows(workspace, { ...options, ...own }),
  };
}

async function loadKeywordSuite(
  args: RunArgs,
  outer: HostAccess,
  context: Context,
): Promise<Tests> {
  const suite = await import('@thumbwright/suite');
  // A client of a shared server cannot set variables on it, so it passes its own in `env`.
  const given = new Map(Object.entries(variablesOf(args)));
  for (const value of given.values()) context.session.secrets.add(value);
  const host: HostAccess = {
    ...outer,
    variable: (name) => given.get(name) ?? outer.variable(name),
  };
  const project = await suite.loadProject(args.path, host);
  const misplaced = FOR_FLOWS.find((name) => args[name] !== undefined);
  if (misplaced) {
    const cause = `${misplaced} is for Maestro flows, and ${quote(args.path, 200)} is a keyword suite`;
    throw badArgument(cause, 'Run it by itself, and choose its cases with include and exclude.');
  }
  const { root, config } = project;
  Object.assign(config, errorRulesOf(args, config));
  return {
    reportFolder: suite.outputFolder(root, config.output),
    source: config.source,
    selfHeal: config.selfHeal,
    run({ source, onApp, connect, ...options }) {
      config.app = suite.appOf(source?.capabilities) ?? config.app;
      return suite.runSuite(project, {
        ...options,
        host,
        checkToolCall: (tool, toolArgs) => prepareStep(context, tool, toolArgs),
        connect(cases) {
          const app = suite.appUnderTest(project);
          if (app) onApp?.(app, app === config.app);
          return connect(cases);
        },
      });
    },
  };
}
