// The wheels of one date or time picker, which carry into each other.
import { pickerAround, wheelIn } from '@thumbwright/ui-tree';
import type { Control, Setting } from './control.ts';
import { WheelTurner } from './wheel.ts';

/** The wheels of the picker that the control is, or is part of, by the names that ui-tree gives. */
export function wheelsOf(control: Control): Map<string, WheelTurner> {
  const { tree } = control;
  const parts = pickerAround(tree, control.element)?.parts ?? [];
  const wheels = parts.filter((part) => wheelIn(tree, part));
  return new Map(wheels.map((wheel) => [wheel.label, new WheelTurner(control, wheel)]));
}

/** Sets wheels in the order given. If one lacks its value, all of the picker's are turned back. */
export async function setInTurn(
  control: Control,
  text: string,
  wheels: Map<string, WheelTurner>,
  wanted: Record<string, number>,
): Promise<void> {
  const first = new Map([...wheels].map(([name, { wheel }]) => [name, wheel.value]));
  for (const [name, number] of Object.entries(wanted)) {
    const exists = await wheels.get(name)?.turnTo(String(number));
    if (exists === undefined) continue;
    for (const each of new Set([...Object.keys(wanted), ...first.keys()])) {
      await wheels.get(each)?.turnTo(first.get(each) ?? '');
    }
    throw control.noSuchValue(text, `for the ${name.toLowerCase()} ${exists}`);
  }
}

/** Sets one wheel. Passing February or noon changes the others, so they are turned back if they can be. */
export async function setWheel(control: Control, text: string): Promise<Setting> {
  const own = new WheelTurner(control, control.element);
  const others = [...wheelsOf(control)]
    .filter(([name]) => name !== control.element.label)
    .map(([, turner]) => ({ turner, value: turner.wheel.value }));
  const restore = async (): Promise<void> => {
    for (const { turner, value } of others) {
      // A day that the new month lacks stays at that month's last.
      const { value: now, next } = turner.wheel;
      const isCutShort =
        Number(value) > Number(now) && Number(now) >= 28 && Number(next?.value) === 1;
      if (!isCutShort) await turner.turnTo(value);
    }
  };
  const value = await own.set(text).catch(async (error: unknown) => {
    if (!control.context.signal.aborted) await restore();
    throw error;
  });
  await restore();
  if (own.wheel.value !== value) throw control.mismatch(text, own.wheel.value);
  return { value };
}
