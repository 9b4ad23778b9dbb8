// The tools word their hints for an agent, which can observe, use refs and pass arguments. A person
// who reads a report can only change the test or the app. So a hint that speaks to an agent gives way
// to the advice for its error's code, or else loses those parts. No hint's exact wording matters here.
import type { ErrorCode } from '@thumbwright/core';
import type { Failure } from '../results.ts';

/** The names of tools and of their arguments, and what only an agent can do. */
const FOR_AGENTS =
  /\b(observe|refs?|nth|(take )?a (new )?screenshot|ask the user|swipe (again|with until)|(add|with) expect|expect what|f3|update=true|source=pixels|timeout_ms|wait_for|type_text|press_key|(get|read|list|inspect|start|end|save|record|launch|stop|run)_[a-z]+)\b/i;
/** These errors are about what the test's author wrote, which may well name a tool. */
const ABOUT_THE_TEST =
  /^(BAD_SUITE|BAD_CONFIG|BAD_ARGUMENT|UNKNOWN_TOOL|API_FAILED|SCRIPT_FAILED)$/;

const AGAIN = 'Run it again.';
const DEVICES = 'Run "thumbwright devices" to see what is attached.';

/** A pair is for a suite, and for a flow. */
const ADVICE: Partial<Record<ErrorCode, string | [string, string]>> = {
  NOT_FOUND: [
    'Check the screen. If it is further down, use Scroll Until Element Appears first.',
    'Check the screen. If it is further down, use scrollUntilVisible first.',
  ],
  AMBIGUOUS_TARGET: ['Choose one with index=.', 'Choose one with index.'],
  COVERED: [
    'Hide the keyboard first, or close what covers it.',
    'Use hideKeyboard first, or close what covers it.',
  ],
  EXPECT_FAILED: 'Check the screen, or allow more time.',
  TIMEOUT: 'Check the screen, or allow more time.',
  STALE_REF: 'Wait for the screen to settle first.',
  SCREEN_NOT_IDLE: 'Pause the animation or video, or touch it by a point.',
  SECURE_SCREEN: 'Find elements by label or id there, and not by a picture.',
  BAD_TARGET: 'Correct how the step names its element.',
  BAD_IMAGE: 'Give the path of a picture, or save a baseline with --update-baselines.',
  BASELINE_MISMATCH: 'Fix the change, mask it, or run with --update-baselines to accept it.',
  BASELINE_SIZE: 'Use the same device, rotation and crop, or run with --update-baselines.',
  LAUNCH_FAILED: 'Run "adb logcat" to see why.',
  INSTALL_FAILED: 'Run "adb logcat -s PackageManager" to learn more.',
  UNKNOWN_APP: 'Install it, or correct its name.',
  APPROVAL_NEEDED: 'Approve it and run again, or leave the step out.',
  APPROVAL_DECLINED: 'Approve it, or leave the step out.',
  SPEND_CAP: 'Raise VISION_SESSION_CAP_USD or VISION_MAX_CALLS, or wait for 00:00 UTC.',
  NO_DEVICE: DEVICES,
  UNKNOWN_DISPLAY: DEVICES,
  CONNECTION_LOST: AGAIN,
  CANCELLED: AGAIN,
};

export const isAboutTheTest = ({ code }: Pick<Failure, 'code'>): boolean =>
  ABOUT_THE_TEST.test(code);

/** Quoted text and paths are not the hint's own words. */
const isForAgents = (text: string): boolean =>
  FOR_AGENTS.test(text.replace(/"[^"]*"|\S*\/\S*/g, ''));

/** Gives "Retry." for "Retry, or use observe.", and leaves a sentence that starts with such words. */
function withoutAgentsClause(sentence: string): string {
  const clauses = sentence.split(/(?=, (?:or|then|with) |; | \()/);
  const at = clauses.findIndex(isForAgents);
  return at > 0 ? `${clauses.slice(0, at).join('')}.` : sentence;
}

/** What is left of a hint for a person. */
export const withoutAgentTalk = (hint: string): string =>
  hint
    .split(/(?<=[.?]) (?=[A-Z])/)
    .map(withoutAgentsClause)
    .filter((sentence) => !isForAgents(sentence))
    .join(' ') || 'Check the screen.';

export function hintForPeople(
  failure: Pick<Failure, 'code' | 'hint' | 'appError'>,
  inFlow: boolean,
): string {
  const { code, hint, appError } = failure;
  if (!isForAgents(hint)) return hint;
  if (isAboutTheTest(failure)) return withoutAgentsClause(hint);
  if (appError) return 'Fix the cause in the app.';
  const advice = ADVICE[code] ?? withoutAgentTalk(hint);
  const own = typeof advice === 'string' ? advice : advice[inFlow ? 1 : 0];
  // A request for approval may end with how to need none, which is for a person.
  const exemption = code === 'APPROVAL_NEEDED' ? (/ If .*$/.exec(hint)?.[0] ?? '') : '';
  return own + exemption;
}
