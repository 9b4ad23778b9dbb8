import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFormatted } from '../src/actions/formatting.ts';

const pairs = (table: string) =>
  table
    .trim()
    .split(/\n| \| /)
    .map((pair) => pair.trim().split(' > ') as [string, string]);

test.each(
  pairs(`
    7300 > £7,300 | 7300 > 7.300 € | 7300 > CHF 7’300 | 7300 > R$ 7.300,00 | 7300 > 7 300 kr
    7300 > $7,300.00 | 73.5 > $73.50 | 73.5 > 73,50 € | .5 > 0.5 | -73 > -$73 | 15 > 15 %
    7300000 > ₹73,00,000 | 7,300 > $7,300 | 7,300.25 > 7300.25 | 415 > (415) | 007 > $007
    4155550134 > 415.555.0134 | 415-555-0134 > (415) 555-0134 | 41555 > (415) 55_-____
    +447700900123 > +44 7700 900123 | 447700900123 > +44 7700 900123 | 0930 > 09:30
    5500000000000004 > 5500 0000 0000 0004 | 5500 0000 0000 0004 > 5500000000000004
    0327 > 03/27 | 03112027 > 03.11.2027 | 3-11-2027 > 3/11/2027 | 52998224725 > 529.982.247-25
    sw1a1aa > SW1A 1AA | ada king > Ada King | Ada@X.org > ada@x.org | straße > STRASSE
    0a1b2c > 0A:1B:2C | ada > @ada | 415555 > 415 555 | 123456 > 123-456
    82 > 82 kg | 7300 > 7,300 km | 36.6 > 36,6 °C | $73 > US$73.00 | wxyzabcd > wxyz-abcd`),
)('%s may be shown as %s', (typed, shown) => {
  expect(isFormatted(typed, shown)).toBe(true);
});

test.each(
  pairs(`
    7300 > $73.00 | 7300 > 73,00 € | 7300 > 73,00 | 7300 > $730 | 7300 > $73,000 | 7300 > $7,301
    7300 > -7,300 | 7300 > ($7,300) | -73 > 73 | -73 > $73 | 7300 > 7,300.01 | 7300 > 7300k
    73.50 > $7,350 | 73.50 > 73.5 | 73.50 > 73 50 | 7.300 > 7300 | 7 > 7.000 | 50 > $.50
    0250 > 0.250 | 730000 > 7,300.00 | 007 > 7 | 7 > 07 | 73 > 73 m | tip 750 > tip 7.50
    4155550134 > (415) 555-013 | 4155550134 > +1 415 555 0134 | 4155550134 > (415) 555-0143
    +4477009001 > 4477009001 | 1/12/2027 > 11/2/2027 | 2027-1-12 > 2027-11-2 | 10-20 > 1020
    0327 > 03/2027 | abc > ABD | abc > AB | aBc > abC | ada king > adaking | a.b@x.org > ab@x.org
    ada > ada. | cafe > café | 1 2 > 12
    alot > a lot | jo2x@x.org > jo 2x@x.org | $73 > €73 | 73 kg > 73 lb | 73% > 73 | 82 > 8.2 kg`),
)('%s may not be shown as %s', (typed, shown) => {
  expect(isFormatted(typed, shown)).toBe(false);
});

const LOCALES = ['en-US', 'de-DE', 'fr-FR', 'de-CH', 'pt-BR', 'en-IN', 'sv-SE', 'ja-JP', 'he-IL'];
const money = fc
  .record({
    locale: fc.constantFrom(...LOCALES),
    currency: fc.constantFrom('USD', 'EUR', 'JPY', 'CHF'),
  })
  .map(({ locale, currency }) => new Intl.NumberFormat(locale, { style: 'currency', currency }));

test('an amount is the same in any currency format, and no other amount is', async () => {
  const amount = fc.integer({ min: 1, max: 999_999_999 });
  await fc.assert(
    fc.property(money, amount, (style, typed) => {
      expect(isFormatted(String(typed), style.format(typed)), style.format(typed)).toBe(true);
      for (const other of [typed / 100, typed / 10, typed * 10, typed * 1000, typed + 1, -typed]) {
        expect(isFormatted(String(typed), style.format(other)), style.format(other)).toBe(false);
      }
    }),
  );
});

test('no decoration hides a lost digit', async () => {
  const digits = fc.array(fc.nat(9), { minLength: 2, maxLength: 16 });
  const marks = fc.array(fc.constantFrom('', ' ', '-', '/', '.', ',', '$', '_'), { minLength: 16 });
  await fc.assert(
    fc.property(digits, marks, fc.nat(), (typed, between, lost) => {
      const kept = typed.filter((_, at) => at !== lost % typed.length);
      const shown = kept.map((digit, at) => `${between[at]}${digit}`).join('');
      expect(isFormatted(typed.join(''), shown), shown).toBe(false);
    }),
  );
});
