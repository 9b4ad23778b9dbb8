import { didYouMean, quote, ThumbwrightError } from '@thumbwright/core';
import type { Case, Project } from '../project/types.ts';

/** Names of cases, in any letter case, where `*` stands for any text. */
export interface Filters {
  include?: string[];
  exclude?: string[];
}

export interface Plan {
  suiteSetup: Case[];
  setup: Case[];
  cases: Case[];
  teardown: Case[];
  suiteTeardown: Case[];
  notices: string[];
}

export function roleOf({ name }: Case): Exclude<keyof Plan, 'notices'> {
  const suite = /suite/i.test(name);
  if (/setup/i.test(name)) return suite ? 'suiteSetup' : 'setup';
  if (/teardown/i.test(name)) return suite ? 'suiteTeardown' : 'teardown';
  return 'cases';
}

function fits(pattern: string, name: string): boolean {
  const parts = pattern
    .trim()
    .split(/\*+/)
    .map((part) =>
      part.replace(/[^\p{L}\p{N}\s_]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`),
    );
  return new RegExp(`^${parts.join('.*')}$`, 'ius').test(name);
}

/** Applies the filters to the names of all cases. Throws if `include` names a case that is not there. */
export function filterNames(
  names: string[],
  { include = [], exclude = [] }: Filters,
): { isWanted: (...names: string[]) => boolean; notices: string[] } {
  const unmatched = (pattern: string): boolean => !names.some((name) => fits(pattern, name));
  const noSuchCase = (pattern: string): [string, string] => [
    `no case is named ${quote(pattern, 80)}`,
    `${didYouMean(pattern, names)}Give a whole name, or use * as in "*login*".`,
  ];
  // A misspelt name must not let a run pass without its case.
  const unknown = include.find(unmatched);
  if (unknown !== undefined) throw new ThumbwrightError('BAD_SUITE', ...noSuchCase(unknown));
  return {
    isWanted(...own) {
      const named = (pattern: string): boolean => own.some((name) => fits(pattern, name));
      return (include.length === 0 || include.some(named)) && !exclude.some(named);
    },
    notices: exclude.filter(unmatched).map((pattern) => noSuchCase(pattern).join('. ')),
  };
}

/** Which cases run, and the hooks around them. Filters that are given replace the config's. */
export function planOf({ cases, config }: Project, filters: Filters): Plan {
  const given = (filters.include ?? filters.exclude) !== undefined;
  const names = cases.map(({ name }) => name);
  const { isWanted, notices } = filterNames(names, given ? filters : config);
  const plan: Plan = {
    suiteSetup: [],
    setup: [],
    cases: [],
    teardown: [],
    suiteTeardown: [],
    notices: [],
  };
  for (const each of cases) {
    const role = roleOf(each);
    if (role !== 'cases' || isWanted(each.name)) plan[role].push(each);
    if (
      role !== 'cases' &&
      !/^[\W_]*((test|case)[\W_]*)*(setup|teardown)$|suite/i.test(each.name)
    ) {
      plan.notices.push(`by its name, ${quote(each.name, 80)} is the ${role} of every case`);
    }
  }
  plan.notices.push(...notices);
  if (plan.cases.length > 0) return plan;
  const hint = 'Check the filters. A case with "setup" or "teardown" in its name is a hook.';
  throw new ThumbwrightError('BAD_SUITE', 'no case is left to run', hint);
}
