// Sets a time picker: its wheels, or the clock face of Android, Material or Compose.
import { badArgument, centerOf, quote, type Element, type Point } from '@thumbwright/core';
import { clockIn, type Clock } from '@thumbwright/ui-tree';
import type { Control, Setting } from './control.ts';
import { setInTurn, wheelsOf } from './wheels.ts';
import { isSameValue } from './words.ts';

const TIME = /^(\d{1,2})(?:[:.](\d\d))?\s*(?:([ap])\.?m\.?)?$/i;
const MAX_TRIES = 4;

export async function setTime(control: Control, text: string): Promise<Setting> {
  const [, hours, minutes, half] = TIME.exec(text.normalize('NFKC').trim()) ?? [];
  const [given, minute] = [Number(hours), Number(minutes ?? 0)];
  if (!(minutes ?? half) || minute > 59 || given > (half ? 12 : 23) || (half && given === 0)) {
    throw badArgument(`${quote(text, 60)} is not a time`, 'Write it as 14:30 or 2:30 PM.');
  }
  const hour = half ? (given % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : given;
  const wheels = wheelsOf(control);
  if (wheels.size === 0) return setClock(control, text, hour, minute);

  const halves = wheels.get('AM/PM');
  const shownHour = halves ? hour % 12 || 12 : hour;
  await setInTurn(control, text, wheels, { Minute: minute, Hour: shownHour });
  // The hours carry into AM and PM, so that wheel is set last. Its words depend on the language.
  const otherHalf = (): string | undefined =>
    (hour < 12 ? halves?.wheel.previous : halves?.wheel.next)?.value;
  const other = otherHalf();
  if (other) await halves?.set(other);
  const value = control.element.value ?? text;
  const shows = (name: string, number: number): boolean =>
    isSameValue(wheels.get(name)?.wheel.value ?? '', String(number));
  if (shows('Minute', minute) && shows('Hour', shownHour) && !otherHalf()) return { value };
  throw control.mismatch(text, value);
}

async function setClock(
  control: Control,
  text: string,
  hour: number,
  minute: number,
): Promise<Setting> {
  const clock = (): Clock => {
    const found = clockIn(control.tree, control.element);
    if (!found) throw control.unconfirmed('shows no clock face that can be read');
    return found;
  };
  const half = (): Element | undefined => clock().halves[hour < 12 ? 0 : 1];
  const shownHour = half() ? hour % 12 || 12 : hour;
  const showsMinutes = (): boolean => clock().numbers.has(55);

  if (clock().hour.value !== shownHour) {
    if (showsMinutes()) await control.press(clock().hour.element);
    const number = clock().numbers.get(shownHour) ?? clock().numbers.get(shownHour || 24);
    if (!number)
      throw control.noSuchValue(text, `the hours ${[...clock().numbers.keys()].join(', ')}`);
    await control.tap(centerOf(number.bounds));
    await control.read();
  }
  // Android's face gives the marked minutes more room than the others, so the angle is corrected.
  for (
    let tries = 0, angle = 6 * minute;
    tries < MAX_TRIES && clock().minute.value !== minute;
    tries++
  ) {
    if (!showsMinutes()) await control.press(clock().minute.element);
    // A tap would be rounded to five minutes by Material and Compose.
    if (minute % 5 === 0) await control.tap(onFace(clock(), angle));
    else await control.drag({ from: onFace(clock(), angle - 40), to: onFace(clock(), angle) });
    await control.read();
    angle += 3.5 * (((minute - clock().minute.value + 90) % 60) - 30);
  }
  const isOn = (element?: Element): boolean =>
    !element || element.checked === true || element.selected;
  const wantedHalf = half();
  if (wantedHalf && !isOn(wantedHalf)) await control.press(wantedHalf);

  const now = clock();
  const time = `${now.hour.value}:${String(now.minute.value).padStart(2, '0')}`;
  const value = [time, ...now.halves.filter(isOn).map(({ label }) => label)].join(' ');
  if (now.hour.value === shownHour && now.minute.value === minute && isOn(half())) return { value };
  throw control.mismatch(text, value);
}

/** The point on the ring of minutes at so many degrees from the top. */
function onFace({ numbers }: Clock, degrees: number): Point {
  const marks = [...numbers]
    .filter(([number]) => number % 5 === 0)
    .map(([, { bounds }]) => centerOf(bounds));
  const mean = (axis: 'x' | 'y'): number =>
    marks.reduce((sum, mark) => sum + mark[axis], 0) / marks.length;
  const [x, y] = [mean('x'), mean('y')];
  const radius = Math.max(...marks.map((mark) => Math.hypot(mark.x - x, mark.y - y)));
  const radians = (degrees * Math.PI) / 180;
  return { x: x + radius * Math.sin(radians), y: y - radius * Math.cos(radians) };
}
