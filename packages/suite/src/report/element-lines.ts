// Errors list the elements that they are about, a line each, with a ref or a region.
import type { Element, Rect } from '@thumbwright/core';
import type { Failure, Mark } from '../results.ts';

const QUOTED = /("(?:[^"\\]|\\.)*")/;
const REF = /(?<![^\s(])e\d+(?= [a-z])/;
const REGION = /(?: at)? px:(-?\d+),(-?\d+)\.\.(-?\d+),(-?\d+)/;
const ABOUT_ELEMENTS =
  /^(NOT_FOUND|EXPECT_FAILED|AMBIGUOUS_TARGET|COVERED|OFF_SCREEN|TIMEOUT|STALE_REF|NO_FOCUSED_FIELD|TEXT_MISMATCH)$/;
const MAX_MARKS = 12;

/** Changes a line, but not the screen's text in it. */
export const outsideQuotes = (line: string, change: (part: string) => string): string =>
  line
    .split(QUOTED)
    .map((part, at) => (at % 2 ? part : change(part)))
    .join('');

/** Where the elements that a failure names are. `read` lists the screen's, and is called only for a ref. */
export async function marksOf(
  { code, message, details, appError }: Failure,
  read: () => Promise<Pick<Element, 'ref' | 'bounds'>[]>,
): Promise<Mark[]> {
  if (appError || !ABOUT_ELEMENTS.test(code)) return [];
  const marks: Mark[] = [];
  let elements: Awaited<ReturnType<typeof read>> | undefined;
  for (const line of [message, ...details].filter((each) => !each.startsWith('note:'))) {
    const ours = line
      .split(QUOTED)
      .filter((_, at) => at % 2 === 0)
      .join('""');
    const [ref] = REF.exec(ours) ?? [];
    if (ref) elements ??= await read();
    const bounds = elements?.find((each) => each.ref === ref)?.bounds ?? regionIn(ours);
    if (!bounds) continue;
    const isNear = line.startsWith('near: ') || /^(NOT_FOUND|TIMEOUT|NO_FOCUSED_FIELD)$/.test(code);
    const label = outsideQuotes(line.replace(/^near: /, ''), (part) =>
      part.replace(REF, '').replace(REGION, ''),
    );
    marks.push({ kind: isNear ? 'near' : 'target', bounds, label: label.trim() });
  }
  return marks.slice(0, MAX_MARKS);
}

function regionIn(line: string): Rect | undefined {
  const numbers = REGION.exec(line)?.slice(1).map(Number);
  if (!numbers) return undefined;
  const [left = 0, top = 0, right = 0, bottom = 0] = numbers;
  return { left, top, right, bottom };
}
