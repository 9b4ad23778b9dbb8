import type { FlowStep } from '../step.ts';

export function noteEach(step: FlowStep, notes: readonly string[] = []): void {
  for (const note of notes) step.note(note);
}
