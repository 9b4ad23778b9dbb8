import type { Request } from './channel.ts';
import type { AgentInput } from './types.ts';

const LONG_PRESS_MS = 600;
// Each key waits for the app to finish with it.
const CHARACTER_MS = 50;
const LONGEST_MS = 600_000;

/** The request for an input, and how long the device may take to play it. */
export function planInput(input: AgentInput): { message: Request<void>['message']; ms: number } {
  if (input.kind === 'stroke') {
    const { display, from, to, durationMs } = input;
    const points = [
      { ...from, atMs: 0 },
      { ...to, atMs: durationMs },
    ];
    return planInput({ kind: 'gesture', display, tracks: [{ points }] });
  }
  const { kind, ...fields } = input;
  const message: Request<void>['message'] = { ...fields, op: kind };
  let ms = 0;
  if (input.kind === 'gesture') {
    ms = Math.max(0, ...input.tracks.map(({ points }) => points.at(-1)?.atMs ?? 0));
  } else if (input.kind === 'text') {
    ms = input.text.length * CHARACTER_MS;
  } else if (input.kind === 'key') {
    const holdMs = input.holdMs ?? (input.action === 'long_press' ? LONG_PRESS_MS : 0);
    message.holdMs = holdMs;
    ms = input.action === 'double_press' ? 2 * holdMs : holdMs;
  }
  // The agent refuses a time that is out of range; the deadline only has to stay sane.
  return { message, ms: ms > 0 ? Math.min(ms, LONGEST_MS) : 0 };
}
