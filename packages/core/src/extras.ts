import { badArgument } from './errors.ts';
import { quote } from './text.ts';

/** A value that an intent carries. */
export interface Extra {
  key: string;
  type: 'string' | 'int' | 'long' | 'float' | 'double' | 'bool';
  value: string;
}

const fitsBits = (value: string, bits: number): boolean =>
  // `am` reads an int with a leading zero as octal. A long is held to the same form.
  // Intent.decodeInteger: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/content/Intent.java;l=8594
  /^-?(0|[1-9]\d*)$/.test(value) && BigInt.asIntN(bits, BigInt(value)) === BigInt(value);

const isDecimal = (value: string): boolean => /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(value);

const FITS: Record<Extra['type'], (value: string) => boolean> = {
  string: () => true,
  int: (value) => fitsBits(value, 32),
  long: (value) => fitsBits(value, 64),
  float: isDecimal,
  double: isDecimal,
  bool: (value) => /^(true|false)$/.test(value),
};
const EXTRA = /^([^=]+?)(?::(string|int|long|float|double|bool))?=(.*)$/s;

/** Reads `key=text` or `key:type=value`. An error never quotes the value, which may be a secret. */
export function parseExtra(text: string): Extra {
  const [, key, named = 'string', value = ''] = EXTRA.exec(text) ?? [];
  const type = named as Extra['type'];
  if (key && FITS[type](value)) return { key, type, value };
  const cause = key
    ? `${quote(key, 80)} is not a valid extra of type ${type}`
    : 'a text without key= is not a valid extra';
  throw badArgument(cause, 'Write key=text, or key:int=7 with int, long, float or bool.');
}
