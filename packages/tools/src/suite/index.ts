import type { Context, Profile } from '@thumbwright/runtime';
import type { HostAccess } from '@thumbwright/suite';
import { exportSuite } from './export-suite.ts';
import { confinedHost } from './host.ts';
import { resources } from './resources.ts';
import { runKeywordTool } from './run-keyword.ts';
import { runSuiteTool } from './run-suite.ts';

function profileWith(hostOf: (context: Context) => HostAccess | Promise<HostAccess>): Profile {
  return {
    name: 'suite',
    tools: [exportSuite, runSuiteTool(hostOf), runKeywordTool(hostOf)],
    resources,
  };
}

export const suite = profileWith(confinedHost);

/** The profile for a person at a terminal. Their suites may read any file or variable, and call any API. */
export const trustedSuite = profileWith(async ({ reach }) =>
  (await import('@thumbwright/suite')).openHost(reach.env),
);
