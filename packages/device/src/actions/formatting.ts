// Tells a field that decorates its text (currency, masks, capitals) from one that changed it.

const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const CURRENCY_SIGN =
  /^([A-Z]{0,3}\p{Sc}|\$[A-Z]{2}|kr\.?|zł|Kč|Ft|lei|R|Rp\.?|RM|Rs\.?|S\/\.?|TL|руб\.?|грн|[円元원đ%])$/u;
/** Units of measure. "k" and "m" are left out, since they may multiply the number. */
const UNIT = /^(kg|mg|g|lbs?|oz|km|cm|mm|mi|ft|in|ml|kcal|min|°[CF]?)$/;
/** What any field may put between the characters of a text. */
const SEPARATOR = /[\s()\-–/,+]/;
/** What only the mask of a number or a code puts in. `_` marks a place that is still empty. */
const MASK_MARK = /[.:_'’·\p{Sc}%]/u;
/** This limit exceeds any real amount, and keeps the patterns below cheap. */
const MAX_AMOUNT_LENGTH = 64;
const MIN_PHONE_DIGITS = 7;

interface Amount {
  negative: boolean;
  /** The digits before the decimal point. */
  whole: string;
  fraction: string;
  /** The number as it is written, without sign or currency. */
  written: string;
  /** The currency or unit of measure, or empty. */
  unit: string;
}

/** Whether `shown` is `typed` with nothing but decoration added. */
export function isFormatted(typed: string, shown: string): boolean {
  // Right-to-left locales wrap numbers in invisible direction marks.
  const visible = shown.replace(/[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, '');
  const [wanted, held] = [parseAmount(typed), parseAmount(visible)];
  if (wanted && held) return isSameAmount(wanted, held);
  if (addsDecimalPoint(typed, visible) || addsSign(typed, visible)) return false;
  if (splitsWord(typed, visible)) return false;
  return onlyAddsMarks(typed, visible) || isRegrouped(typed, visible);
}

/**
 * Whether `shown` is `typed` with gaps that no limit or filter explains. A limit cuts the end, a mask
 * may drop a prefix, and a filter takes out a whole kind of character. Here a missing letter or digit
 * has one of its kind on each side.
 */
export function hasLostKeys(typed: string, shown: string): boolean {
  if (shown.length >= typed.length || typed.includes(shown) || typed[0] !== shown[0]) return false;
  // The mask of a phone number drops the 0 after a country code.
  if (typed.startsWith('+')) return false;
  let kept = 0;
  let lost = false;
  for (const character of typed.split('')) {
    if (character === shown[kept]) kept++;
    else {
      const kind = [/\d/, /[a-z]/, /[A-Z]/].find((each) => each.test(character));
      lost ||=
        kind !== undefined && kind.test(shown.slice(0, kept)) && kind.test(shown.slice(kept));
    }
  }
  return lost && kept === shown.length;
}

/** An amount without its thousands separators, which move as more digits are typed. */
export function withoutGrouping(text: string): string {
  const amount = parseAmount(text);
  if (!amount) return text;
  const point = amount.fraction && amount.written.at(-amount.fraction.length - 1);
  return `${amount.negative ? '-' : ''}${amount.whole}${point}${amount.fraction}`;
}

function parseAmount(text: string): Amount | undefined {
  if (text.length > MAX_AMOUNT_LENGTH) return undefined;
  const found = /(?:(?<!\p{L})[.,])?\d(?:[\d.,'’\s]*\d)?/u.exec(text);
  if (!found) return undefined;
  const [written] = found;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + written.length)];
  // Accountants write a negative amount in brackets, but "(555)" is the start of a phone number.
  const bracketed = before.includes('(') && after.includes(')') && !/^\(\d+\)\s*$/.test(text);
  const unit = (before + after).replace(bracketed ? /[\s()]/g : /[\s\-−]/g, '');
  const isKnown = CURRENCY_SIGN.test(unit) || CURRENCY_CODES.has(unit) || UNIT.test(unit);
  if (unit !== '' && !isKnown) return undefined;

  const point = decimalPointIn(written);
  const whole = point < 0 ? written : written.slice(0, point);
  const fraction = point < 0 ? '' : written.slice(point + 1);
  // Digits come in groups of three, or in India in groups of two before the last.
  if (!/^(\d*|\d{1,3}(\D\d{2,3})*\D\d{3})$/.test(whole) || /\D/.test(fraction)) return undefined;
  const negative = bracketed || /[-−]/.test(before + after);
  return { negative, whole: whole.replace(/\D/g, ''), fraction, written, unit };
}

/** The index of a number's decimal point or comma, or -1. "1.250" is read as over a thousand. */
function decimalPointIn(number: string): number {
  const at = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
  if (at < 0 || number.indexOf(number.charAt(at)) < at) return -1;
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(number) ? -1 : at;
}

function isSameAmount(typed: Amount, held: Amount): boolean {
  if (typed.negative !== held.negative) return false;
  if (typed.unit !== '' && !held.unit.toUpperCase().includes(typed.unit.toUpperCase()))
    return false;
  if (typed.written === held.written) return true;
  // A typed "1.250" may mean one and a quarter, so only its own spelling is sure to be the same.
  if (/^\d+[.,]\d{3}$/.test(typed.written) && typed.fraction === '') return false;
  return (
    (typed.whole || '0') === (held.whole || '0') &&
    typed.fraction.padEnd(held.fraction.length, '0') === held.fraction
  );
}

function addsDecimalPoint(typed: string, shown: string): boolean {
  const decimals = (text: string): number =>
    (text.match(/[\d.,]+/g) ?? [])
      .map((number) => (/\d$/.test(number) ? number : number.slice(0, -1)))
      .filter((number) => decimalPointIn(number) >= 0).length;
  return decimals(shown) > decimals(typed);
}

function addsSign(typed: string, shown: string): boolean {
  const isNegative = (text: string): boolean => /^[^\p{L}\p{N}\-–−]*[-–−]/u.test(text);
  return isNegative(typed) !== isNegative(shown);
}

/** A mask cuts a code into equal groups. A gap in a word or an address is a keyboard's correction. */
function splitsWord(typed: string, shown: string): boolean {
  const groupsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const groups = groupsOf(shown);
  if (groups.length <= groupsOf(typed).length) return false;
  if (/\S@\S/.test(typed)) return true;
  if (/\d/.test(typed) || !/\p{Ll}/u.test(shown)) return false;
  return groups.some(({ length }) => length !== groups[0]?.length);
}

/** Every typed character is there in order, perhaps in another case, with only marks between. */
function onlyAddsMarks(typed: string, shown: string): boolean {
  const hasDigits = /\d/.test(typed);
  const wanted = Array.from(shown === shown.toLowerCase() ? typed.toLowerCase() : typed);
  let next = 0;
  for (let at = 0; at < shown.length;) {
    const own = wanted[next];
    const match = own && [own, own.toUpperCase()].find((form) => shown.startsWith(form, at));
    if (match) next++;
    else {
      const mark = shown.charAt(at);
      const isPrefix = at === 0 && /[@#]/.test(mark);
      if (!SEPARATOR.test(mark) && !(hasDigits && MASK_MARK.test(mark)) && !isPrefix) return false;
    }
    at += match ? match.length : 1;
  }
  return next === wanted.length;
}

/** A phone number, card number or date whose typed separators gave way to the field's own. */
function isRegrouped(typed: string, shown: string): boolean {
  const isNumber = (text: string): boolean => /^\+?[\d\s()\-–/.:_]+$/.test(text);
  if (!isNumber(typed) || !isNumber(shown)) return false;
  if (typed.startsWith('+') && !shown.startsWith('+')) return false;
  const groupsOf = (text: string): string[] => text.match(/\d+/g) ?? [];
  const [before, after] = [groupsOf(typed), groupsOf(shown)];
  const digits = before.join('');
  if (digits === '' || digits !== after.join('') || parseAmount(typed)?.fraction) return false;
  if (before.join() === after.join()) return true;
  // The groups of a date, a time or an address carry meaning: 1/12 is not 11/2.
  const groupsMatter = /[/.:]/.test(typed) || before.slice(1).some(({ length }) => length < 2);
  return !groupsMatter && digits.length >= MIN_PHONE_DIGITS;
}
