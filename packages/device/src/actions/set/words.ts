// Reads the numbers and month names that widgets show.

export const fold = (text: string): string =>
  text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

/** A number and what is written around it, as in "15 min". Undefined without exactly one number. */
export function quantityOf(text: string): { amount: number; unit: string } | undefined {
  const plain = fold(text)
    .replace('\u2212', '-')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '');
  const [, before, digits, after] =
    /^(\D*?)((?:(?<![\p{L}])-)?\d+(?:[.,]\d+)?)(\D*)$/u.exec(plain) ?? [];
  if (digits === undefined) return undefined;
  return {
    amount: Number(digits.replace(',', '.')),
    unit: `${before}${after}`.replaceAll(' ', ''),
  };
}

/** Whether a widget shows what was asked for. "7" names "07" and "7 min". */
export function isSameValue(shown: string, asked: string): boolean {
  if (fold(shown) === fold(asked)) return true;
  const [have, want] = [quantityOf(shown), quantityOf(asked)];
  if (!have || !want) return false;
  return have.amount === want.amount && (want.unit === '' || want.unit === have.unit);
}

const LOCALES = 'en de es fr it nl pt sv da nb pl tr id ru uk el ar hi th'.split(' ');
let months: Map<string, number> | undefined;

/** The month, from 1, that a word names in one of the commoner languages. */
export function monthNamed(word: string): number | undefined {
  months ??= monthNames();
  return months.get(fold(word).replace(/\.$/, ''));
}

function monthNames(): Map<string, number> {
  const names = new Map<string, number>();
  for (const locale of LOCALES) {
    for (const month of ['long', 'short'] as const) {
      // Some languages inflect a month's name beside a day.
      for (const day of [undefined, 'numeric'] as const) {
        const format = new Intl.DateTimeFormat(locale, { month, day, calendar: 'gregory' });
        for (let number = 1; number <= 12; number++) {
          const parts = format.formatToParts(new Date(2000, number - 1, 15));
          const name = fold(parts.find(({ type }) => type === 'month')?.value ?? '').replace(
            /\.$/,
            '',
          );
          if (/\p{L}/u.test(name) && !names.has(name)) names.set(name, number);
        }
      }
    }
  }
  return names;
}
