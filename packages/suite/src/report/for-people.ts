// Rewords a run for a person, who has no use for refs or for hints that name tools.
import type { CaseResult, Failure, RunResult, StepResult } from '../results.ts';
import { outsideQuotes } from './element-lines.ts';
import { hintForPeople, isAboutTheTest, withoutAgentTalk } from './hints.ts';

/** Text from the screen is in quotes, and stays as it is. */
function withoutRefs(line: string): string {
  const plain = outsideQuotes(line.replace(/^"ref=e\d+"/, 'the element'), (part) =>
    part
      .replace(/ \(e\d+( e\d+)*( …)?\): a screenshot with marks.*/, '')
      .replace(/: observe with find lists them/, '')
      .replace(/(?<![^\s(])e\d+ takes\b/, 'the element takes')
      .replace(/(?<![^\s(])e\d+ (?=[a-z(])/g, ''),
  );
  // A note may end with a hint.
  const hint = /^note: ([A-Z][^"]*\.)$/.exec(plain)?.[1];
  return hint ? `note: ${withoutAgentTalk(hint)}` : plain;
}

function failureForPeople(failure: Failure, inFlow: boolean): Failure {
  const hint = hintForPeople(failure, inFlow);
  if (isAboutTheTest(failure)) return { ...failure, hint };
  const message = withoutRefs(failure.message);
  // Only its ref showed that such a line is an element.
  const named = (line: string): string =>
    failure.code === 'NOT_FOUND' ? line.replace(/^(?=e\d+ )/, 'near: ') : line;
  const details = failure.details.map((line) => withoutRefs(named(line)));
  return { ...failure, hint, message, details };
}

function caseForPeople(result: CaseResult): CaseResult {
  const inFlow = result.file !== undefined;
  const reworded = (failure?: Failure): Failure | undefined =>
    failure && failureForPeople(failure, inFlow);
  const stepForPeople = (step: StepResult): StepResult => ({
    ...step,
    error: reworded(step.error),
    notes: step.notes.map(withoutRefs),
    warnings: step.warnings?.map(withoutRefs),
  });
  return {
    ...result,
    error: reworded(result.error),
    retried: result.retried.map((failure) => failureForPeople(failure, inFlow)),
    steps: result.steps.map(stepForPeople),
  };
}

/** The run with its hints reworded, and without refs. */
export const forPeople = (run: RunResult): RunResult => ({
  ...run,
  cases: run.cases.map(caseForPeople),
});
