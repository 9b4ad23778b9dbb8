import { parseExtra } from '@thumbwright/core';

const FLAGS = {
  string: '--es',
  int: '--ei',
  long: '--el',
  float: '--ef',
  double: '--ed',
  bool: '--ez',
};

/** The arguments that give an intent's extras to `am`. Throws if one is malformed. */
export function extrasArgs(extras: readonly string[] = []): string[] {
  return extras.map(parseExtra).flatMap(({ key, type, value }) => [FLAGS[type], key, value]);
}

/** `am` takes a double only from Android 13. Before that, a float is the nearest. */
export function withFloatsForDoubles(extras: readonly string[]): string[] {
  return extras
    .map(parseExtra)
    .map(({ key, type, value }) => `${key}:${type === 'double' ? 'float' : type}=${value}`);
}
