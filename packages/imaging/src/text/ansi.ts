import type { Size } from '@thumbwright/core';

/** `rgb` has two pixels a character: the upper is its foreground, the lower its background. */
export function drawAnsi(rgb: Uint8Array, { width, height }: Size): string[] {
  const colourAt = (x: number, y: number): string =>
    rgb.subarray((y * width + x) * 3, (y * width + x + 1) * 3).join(';');
  return Array.from({ length: height }, (_, row) => {
    let line = '';
    let foreground = '';
    let background = '';
    for (let x = 0; x < width; x++) {
      const upper = colourAt(x, row * 2);
      const lower = colourAt(x, row * 2 + 1);
      const codes: string[] = [];
      if (upper !== lower && upper !== foreground) {
        foreground = upper;
        codes.push(`38;2;${foreground}`);
      }
      if (lower !== background) {
        background = lower;
        codes.push(`48;2;${background}`);
      }
      if (codes.length > 0) line += `\u001b[${codes.join(';')}m`;
      line += upper === lower ? ' ' : '▀';
    }
    return `${line}\u001b[0m`;
  });
}
