import { quote, ThumbwrightError } from '@thumbwright/core';

export const INSTALL_HINT =
  'Install scrcpy 2.4 to 4.x from https://github.com/Genymobile/scrcpy, or give its folder with --scrcpy.';

/** Whether `version`, such as `3.3.4` or `4.0-rc1`, is `wanted` or later. */
export function atLeast(version: string, ...wanted: number[]): boolean {
  const parts = version.split('.').map((part) => Number.parseInt(part, 10) || 0);
  for (const [index, least] of wanted.entries()) {
    const part = parts[index] ?? 0;
    if (part !== least) return part > least;
  }
  return true;
}

/** The protocol is private to scrcpy, so a version outside the range is not guessed at. */
export function checkVersion(version: string): void {
  if (atLeast(version, 2, 4) && !atLeast(version, 5)) return;
  const cause = `scrcpy ${quote(version, 40)} is not supported`;
  throw new ThumbwrightError('SCRCPY_VERSION', cause, INSTALL_HINT);
}
