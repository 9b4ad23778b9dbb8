import type { FlowStep } from '../types.ts';

export function noteEach(step: FlowStep, notes: readonly string[] = []): void {
  for (const note of notes) step.note(note);
}

/** Records a change that was made without a tool, so that the next look-up gets its full time. */
export function recordChange(step: FlowStep, warnings: readonly string[] = []): void {
  step.record({});
  for (const warning of warnings) step.warn(warning);
}
