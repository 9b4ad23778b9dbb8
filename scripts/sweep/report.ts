import type { Action, Finding, ScreenResult } from './screen.ts';

const FINDINGS: Finding[] = [
  'wrong view',
  'false changed',
  'false unchanged',
  'changed after the reply',
  'settled too early',
  'swipe changed a value',
  'fell back',
];

export const findingLines = ({ screen, actions }: ScreenResult): string[] =>
  actions.flatMap(({ call, reply, findings }) =>
    findings.map(
      ({ kind, detail }) => `${kind}: ${screen}: ${call}: ${detail}\n    ${reply.split('\n')[0]}`,
    ),
  );

export function summary(results: ScreenResult[]): string {
  const actions = results.flatMap((result) => result.actions);
  const count = (test: (action: Action) => boolean): number => actions.filter(test).length;
  const verdicts = [...new Set(actions.map(({ verdict }) => verdict))].sort();
  const isClaim = ({ verdict }: Action): boolean => ['changed', 'unchanged'].includes(verdict);
  const rows = [
    ['screens', results.length],
    ['screens that could not run', results.filter(({ notRun }) => notRun).length],
    ['screens that could not be read', results.filter(({ unread }) => unread).length],
    ['actions', actions.length],
    ['touches', actions.reduce((sum, { touches }) => sum + touches, 0)],
    ...verdicts.map((name) => [`replies: ${name}`, count(({ verdict }) => verdict === name)]),
    ['verdicts judged', count((action) => isClaim(action) && action.verdictJudged)],
    ...FINDINGS.map((name) => [
      name,
      count(({ findings }) => findings.some(({ kind }) => kind === name)),
    ]),
  ];
  return [
    ...results.flatMap(({ screen, notRun }) =>
      notRun ? `could not run: ${screen}: ${notRun}` : [],
    ),
    ...results.flatMap(({ screen, unread }) =>
      unread ? `could not be read: ${screen}: ${unread}` : [],
    ),
    '',
    ...rows.map(([name, value]) => `${String(value).padStart(6)}  ${name}`),
  ].join('\n');
}
