import type { StepResult } from '../../results.ts';

/** These pass whatever the app shows: they run other commands, start or stop the app, or wait. */
const PREPARES =
  /^(runFlow|repeat|retry|launchApp|stopApp|killApp|clearState|clearKeychain|waitForAnimationToEnd|takeScreenshot|startRecording|stopRecording)$/;

/** Whether a flow that has passed left out, or was forgiven, every command outside its hooks that could have failed it. */
export function checksNothing(steps: StepResult[]): boolean {
  const own = steps.filter(({ module }) => module === '');
  return (
    own.some(({ status }) => status !== 'passed') &&
    own.every(({ status, keyword }) => status !== 'passed' || PREPARES.test(keyword))
  );
}
