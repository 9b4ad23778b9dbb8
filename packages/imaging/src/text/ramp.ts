import type { Size } from '@thumbwright/core';

export const RAMP = '@%#*+=-:. ';

/** `rgb` has one pixel for each character. */
export function drawRamp(rgb: Buffer, { width, height }: Size): string[] {
  const levels = Array.from({ length: width * height }, (_, cell) =>
    Math.round(
      0.299 * rgb.readUInt8(cell * 3) +
        0.587 * rgb.readUInt8(cell * 3 + 1) +
        0.114 * rgb.readUInt8(cell * 3 + 2),
    ),
  );
  // Ten even steps would lose a white card on a pale page, so the steps are finest near the
  // background's level. One level either side of it is rounding.
  const background = levels.toSorted((a, b) => a - b)[levels.length >> 1] ?? 0;
  const spread = (level: number): number =>
    Math.sign(level - background) * Math.sqrt(Math.max(0, Math.abs(level - background) - 1));
  const glyphs = levels.map((level) => {
    const lightness = (spread(level) - spread(0)) / (spread(255) - spread(0));
    return RAMP.charAt(Math.round(lightness * (RAMP.length - 1)));
  });
  return Array.from({ length: height }, (_, y) =>
    glyphs.slice(y * width, (y + 1) * width).join(''),
  );
}
