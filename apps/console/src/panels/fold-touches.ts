import type { StepRow } from '@thumbwright/http';
import { counted } from '../words.ts';

/** A longer pause starts a new row. */
const PAUSE_MS = 2000;

const isTouch = ({ operator, tool, error }: StepRow): boolean =>
  operator && tool === 'touch' && !error;

/** Makes one row of a person's run of drags, as each turn of the wheel is several. */
export function foldTouches(steps: StepRow[]): StepRow[] {
  const runs: [StepRow, ...StepRow[]][] = [];
  for (const step of steps) {
    const [run, last] = [runs.at(-1), runs.at(-1)?.at(-1)];
    const follows = last?.caller === step.caller && step.time - last.time < PAUSE_MS;
    if (follows && isTouch(last) && isTouch(step)) run?.push(step);
    else runs.push([step]);
  }
  return runs.map((run) => {
    const [first] = run;
    const last = run.at(-1) ?? first;
    if (last === first) return first;
    const strokes = run.filter(({ args }) => args.includes('action="down"')).length;
    const summary = `dragged or scrolled, in ${counted(Math.max(strokes, 1), 'stroke')}`;
    return { ...first, summary, durationMs: last.time + last.durationMs - first.time };
  });
}
