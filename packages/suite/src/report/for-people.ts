// The tools word their errors for an agent, which can observe, use refs and pass arguments. A person
// who reads a report can only change the test or the app, so this rewords them.
import type { CaseResult, Failure, RunResult, StepResult } from '../results.ts';
import { outsideQuotes } from './element-lines.ts';

/** What to find, what to say to a suite's author, and what to say to a flow's if that differs. */
type Rewording = [RegExp, suite: string, flow?: string];

const SCREEN = 'Check the screen.';
const BASELINE = 'run with --update-baselines';

const HINTS: Rewording[] = [
  [/^(See|Use) get_crashes.*|^Use read_logs for the whole trace\./, 'Fix the cause in the app.'],
  [
    /^Use read_logs to see why, or allow a longer timeout_ms\./,
    "See the app's log, or allow more time.",
  ],
  [/^Use read_logs with filter=(\w+).*/, 'Run "adb logcat -s $1" to learn more.'],
  [/^Use read_logs.*/, "See the app's log."],
  [/allow a longer timeout_ms/, 'allow more time'],
  [
    /use swipe with until/,
    'use Scroll Until Element Appears first',
    'use scrollUntilVisible first',
  ],
  [
    /; swipe with until scrolls to it/,
    ', or use Scroll Until Element Appears first',
    ', or use scrollUntilVisible first',
  ],
  [/^Swipe again to go on\./, 'Allow more time for the scrolling.'],
  [/^Use a near match below, or observe/, 'Use a near match below, or check the screen'],
  [/^Observe to see what is there/, 'Check the screen'],
  [
    /^Use a ref(, or nth)?\.|^Name one of them, as by its ref\./,
    'Choose one with index=.',
    'Choose one with index.',
  ],
  [/^Use one of these\.|^Observe, and use a (new )?ref.*/, 'Wait for the screen to settle first.'],
  [
    /^Observe, and use a label or a ref from the pixels\./,
    'Find it by its words, with text_only:.',
    'Find it by its words, with drawnText.',
  ],
  [/\ba ref, a label/, 'a label'],
  [/its ref, label or id/, 'its label or id'],
  [/(Take a screenshot and g|G)ive a point on the words, or .*/, 'Give a point on the words.'],
  [/, or f3:\S+ for screenshot f3/, ''],
  [/^Use press_key hide_keyboard/, 'Hide the keyboard', 'Use hideKeyboard'],
  [/^Use press_key WAKEUP\./, 'Wake the device first.'],
  [/, with press_key ENDCALL|, or use press_key|, or set it with type_text/, ''],
  [/^Use observe, and answer it\./, 'Add a step that answers it.'],
  [/^Use observe, which .*/, 'Find elements by label or id there, and not by a picture.'],
  [/^Use observe, or ask the operator\./, 'Find elements by label or id, or raise the cap.'],
  [/^Observe, and go on with tap\./, 'Set it with steps that tap.'],
  [/^Observe before trying again: the/, 'The'],
  [/^Observe: the/, 'The'],
  [/^(Retry|Try again), or (use )?observe.*|^Observe, then try again\./, 'Run it again.'],
  [/, crop the picture, or use observe|, then observe before going on/, ''],
  [
    /^(Name it with save_template|Use image= with a template), expect.*/,
    'Check for a picture of it, or for what should show instead.',
  ],
  [/^Expect what should show instead.*/, 'Check for what should show instead.'],
  [/^Take a screenshot and act on its points/, 'Touch it by a point'],
  [
    /^Use source=pixels or a screenshot\./,
    'Find it by its words, with text_only:.',
    'Find it by its words, with drawnText.',
  ],
  [/ or take a screenshot| If the touch is meant to turn it, add expect\./, ''],
  [/^Cut one with save_template.*/, 'Give the path of a picture in the project.'],
  [/pass update=true/, BASELINE],
  [/ \(update_baselines in run_suite\)/, ''],
  [
    /^(See|Check|Use an id from) list_devices.*/,
    'Run "thumbwright devices" to see what is attached.',
  ],
  [/^Use list_apps to see what is\./, 'Install it, or correct its name.'],
  [/; list_apps shows them/, ''],
  [/that inspect_app lists/, "that the app's manifest declares"],
  [/that inspect_device lists/, 'that the device has'],
  [/^Start it with launch_app\./, 'Start it with Launch App.', 'Start it with launchApp.'],
  [/^Call start_session again\./, 'Run it again.'],
  [/, try later, or queue for it with start_session/, ', or try later'],
  [/^Ask the user to (\w)/, 'Please $1'],
  [/, or ask the user to /, ', or '],
  [
    /^Do not try it another way; ask the user what they want\./,
    'Approve it, or leave the step out.',
  ],
];

/** A sentence that still has one of these after the rewording is left out. */
const FOR_AGENTS =
  /\b(observe|refs?|nth|timeout_ms|take a (new )?screenshot|(get|read|list|inspect|start|end|save|record)_[a-z]+|wait_for|type_text|press_key|(launch|stop)_app)\b/i;
/** These errors are about what the test's author wrote, which may well name a tool. */
const ABOUT_THE_TEST =
  /^(BAD_SUITE|BAD_CONFIG|BAD_ARGUMENT|UNKNOWN_TOOL|API_FAILED|SCRIPT_FAILED)$/;

export function hintForPeople(
  { code, hint }: Pick<Failure, 'code' | 'hint'>,
  inFlow: boolean,
): string {
  const reworded = HINTS.reduce(
    (now, [pattern, suite, flow = suite]) => now.replace(pattern, inFlow ? flow : suite),
    hint,
  );
  if (ABOUT_THE_TEST.test(code)) return reworded;
  const isForAgents = (sentence: string): boolean =>
    FOR_AGENTS.test(sentence.replace(/"[^"]*"|\S*\/\S*/g, ''));
  const kept = reworded.split(/(?<=[.?]) (?=[A-Z])/).filter((sentence) => !isForAgents(sentence));
  return kept.join(' ') || SCREEN;
}

/** Text from the screen is in quotes, and stays as it is. */
function withoutRefs(line: string, inFlow: boolean): string {
  const plain = outsideQuotes(line.replace(/^"ref=e\d+"/, 'the element'), (part) =>
    part
      .replace(/ \(e\d+( e\d+)*( …)?\): a screenshot with marks.*/, '')
      .replace(/: observe with find lists them/, '')
      .replace(/(?<![^\s(])e\d+ takes\b/, 'the element takes')
      .replace(/(?<![^\s(])e\d+ (?=[a-z(])/g, ''),
  );
  // A note may end with a hint.
  const hint = /^note: ([A-Z][^"]*\.)$/.exec(plain)?.[1];
  return hint ? `note: ${hintForPeople({ code: 'NOT_FOUND', hint }, inFlow)}` : plain;
}

function failureForPeople(failure: Failure, inFlow: boolean): Failure {
  const hint = hintForPeople(failure, inFlow);
  if (ABOUT_THE_TEST.test(failure.code)) return { ...failure, hint };
  const message = withoutRefs(failure.message, inFlow);
  // Only its ref showed that such a line is an element.
  const named = (line: string): string =>
    failure.code === 'NOT_FOUND' ? line.replace(/^(?=e\d+ )/, 'near: ') : line;
  const details = failure.details.map((line) => withoutRefs(named(line), inFlow));
  return { ...failure, hint, message, details };
}

function caseForPeople(result: CaseResult): CaseResult {
  const inFlow = result.file !== undefined;
  const reworded = (failure?: Failure): Failure | undefined =>
    failure && failureForPeople(failure, inFlow);
  const stepForPeople = (step: StepResult): StepResult => ({
    ...step,
    error: reworded(step.error),
    notes: step.notes.map((line) => withoutRefs(line, inFlow)),
    warnings: step.warnings?.map((line) => withoutRefs(line, inFlow)),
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
