import type { AdbDevice } from '@thumbwright/adb';
import type { Element } from '@thumbwright/core';
import { runReadOnly } from '../commands.ts';

export interface Recipient {
  number: string;
  /** Messaging apps show a contact's name in place of the number. */
  names: string[];
}

/** Numbers shorter than this, such as short codes, have no prefix to leave out. */
const SUBSCRIBER_DIGITS = 7;
const NUMBER = /\d[\d\s().\p{Pd}]*/gu;

/** Apps wrap names and numbers in marks that set the direction of writing. */
const normalize = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
const digitsOf = (text: string): string => text.replace(/\D/g, '').replace(/^0+/, '');

/** Looks up a number's contact names. It finds none if the shell user may not read contacts. */
export async function findRecipient(
  device: AdbDevice,
  number: string,
  signal: AbortSignal,
): Promise<Recipient> {
  const uri = `content://com.android.contacts/phone_lookup/${encodeURIComponent(number)}`;
  const argv = ['content', 'query', '--uri', uri, '--projection', 'display_name'];
  const { stdout } = await runReadOnly(device, argv, { signal });
  const rows = stdout.toString().matchAll(/^Row: \d+ display_name=(.+)/gm);
  return { number, names: Array.from(rows, ([, name = '']) => normalize(name)).filter(Boolean) };
}

/** One number may have the country code that the other lacks, or a trunk 0 in its place. */
function sameNumber(a: string, b: string): boolean {
  const [one, other] = [digitsOf(a), digitsOf(b)];
  if (Math.min(one.length, other.length) < SUBSCRIBER_DIGITS) return one === other;
  return one.endsWith(other) || other.endsWith(one);
}

/** The composer's top row, and any field for recipients. The messages beneath may name anyone. */
function headingOf(elements: readonly Element[], field: Element): Element[] {
  const above = elements.filter(
    ({ bounds, inList }) => !inList && bounds.bottom <= field.bounds.top,
  );
  const firstEnd = Math.min(...above.map(({ bounds }) => bounds.bottom));
  const row = above.filter(({ bounds, label }) => label !== '' && bounds.top < firstEnd);
  const rowEnd = Math.max(...row.map(({ bounds }) => bounds.bottom));
  return above.filter(
    ({ role, bounds }) => role === 'field' || bounds.top + bounds.bottom < 2 * rowEnd,
  );
}

/** Whether the composer around `field` is addressed to the recipient. */
export function showsRecipient(
  elements: readonly Element[],
  field: Element,
  { number, names }: Recipient,
): boolean {
  return headingOf(elements, field)
    .flatMap(({ parts, value = '' }) => [...parts, value].map(normalize))
    .some((text) => {
      const numbers = text.match(NUMBER) ?? [];
      // A group's heading lists others too.
      return (
        names.includes(text) ||
        (numbers.length > 0 && numbers.every((each) => sameNumber(each, number)))
      );
    });
}
