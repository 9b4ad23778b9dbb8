// Prints the figures.
import type { Figures } from './measure.ts';
import type { Target } from './targets.ts';

const CALL_COLUMNS = ['ms', 'KB', 'trips'];

function cell(value: string | number | undefined): string {
  if (typeof value === 'string') return value;
  if (value === undefined || !Number.isFinite(value)) return '-';
  return value.toFixed(value >= 100 || Number.isInteger(value) ? 0 : value >= 10 ? 1 : 2);
}

export function printRow(
  names: [string, string],
  values: (string | number | undefined)[],
  targets: Target[] = [],
): void {
  const marks = targets.map(
    ({ name, value, most }) => `${name} ${most}: ${value <= most ? 'met' : 'MISSED'}`,
  );
  const cells = values.map((value) => cell(value).padStart(8)).join('');
  console.log(
    `${names[0].padEnd(11)}${names[1].padEnd(18)}${cells}  ${marks.join(', ')}`.trimEnd(),
  );
}

export function printCallHeading(hostOnly: boolean): void {
  const more = hostOnly ? ['CPU ms', 'share', 'of CPU'] : ['limit', '/limit', 'share'];
  printRow(['', 'call'], [...CALL_COLUMNS, ...more]);
}

/** With no latency a limit is next to nothing, and the host's CPU time takes its place. */
export function callCells(
  hostOnly: boolean,
  own: Figures,
  theirs?: Figures,
): (number | undefined)[] {
  const share = theirs && own.ms / theirs.ms;
  const more = hostOnly
    ? [own.cpuMs, share, theirs && own.cpuMs / theirs.cpuMs]
    : [own.limitMs, own.overLimit, share];
  return [own.ms, own.bytes / 1000, own.trips, ...more];
}
