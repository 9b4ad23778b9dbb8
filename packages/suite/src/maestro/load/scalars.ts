// What an unquoted value means to Maestro, whose parser (Jackson on SnakeYAML) follows YAML 1.1.
// Dates, times and percentages stay text.

const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const INTEGER =
  /^([-+]?)(0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0_*[0-7][0-7_]*|0|[1-9][\d_]*)$/;
const FLOAT = /^[-+]?((\d[\d_]*\.[\d_]*|\._*\d[\d_]*)([eE][-+]?\d+)?|\d[\d_]*[eE][-+]?\d+)$/;
/** SnakeYAML takes anything longer for a text. */
const LONGEST_NUMBER = 1024;

export const isNull = (text: string): boolean => NULL.test(text);

/** A whole number is a bigint, since `1` and `1.0` are of different types to Maestro. */
export function typedValue(text: string): string | boolean | bigint | number {
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
  if (text.length > LONGEST_NUMBER) return text;
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits) {
    const size = BigInt(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
    return sign === '-' ? -size : size;
  }
  const number = FLOAT.test(text) ? Number(text.replaceAll('_', '')) : NaN;
  return Number.isFinite(number) ? number : text;
}

/** The value as Java prints it once it is parsed: `007` is `7`, and `1e3` is `1000.0`. */
export function reprinted(text: string): string {
  const value = typedValue(text);
  if (typeof value !== 'number') return String(value);
  const size = Math.abs(value);
  const plain = Object.is(value, -0) ? '-0' : String(value);
  const isPlain = size === 0 || (size >= 1e-3 && size < 1e7);
  const [digits = '', power] = (isPlain ? plain : value.toExponential()).split('e');
  return `${digits}${digits.includes('.') ? '' : '.0'}${power ? `E${Number(power)}` : ''}`;
}
