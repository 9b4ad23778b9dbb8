import { sizeOf, ThumbwrightError, type Frame, type Rect, type Size } from '@thumbwright/core';
import { checkInteger, clipToFrame, cropFrame } from '../frame.ts';
import { toRgb } from '../rgb.ts';
import { rgbAt } from '../sharp.ts';
import { drawAnsi } from './ansi.ts';
import { drawPalette, GLYPHS } from './palette.ts';
import { drawRamp, RAMP } from './ramp.ts';

export type TextMode = 'palette' | 'ramp' | 'ansi';

export interface TextOptions {
  mode: TextMode;
  crop?: Rect;
  /** Characters in a line; never more than the crop has pixels. */
  columns?: number;
  /** The most glyphs that `palette` uses, from 2 to 16. */
  colors?: number;
}

/** Width and height count characters. */
export interface TextPicture extends Size {
  lines: string[];
  legend: string[];
}

const MAX_CHARACTERS = 24_000;
/** A default palette costs about 600 tokens for a plain screen, and up to 2,500 for a game. */
const DEFAULT_CELLS = 7000;
const DEFAULT_MAX_COLUMNS = 120;
/** A character is about twice as tall as it is wide. */
const CELL_ASPECT = 2;

/** Draws a frame in characters, for a model that takes no images. */
export async function drawAsText(frame: Frame, options: TextOptions): Promise<TextPicture> {
  const { mode, columns: asked, colors = 8 } = options;
  if (asked !== undefined) checkInteger('the number of columns', asked, 1);
  checkInteger('the number of colors', colors, 2, GLYPHS.length);
  const crop = clipToFrame(frame, options.crop);
  const source = sizeOf(crop);
  const rowsPerColumn = source.height / source.width / CELL_ASPECT;
  const usual = Math.min(DEFAULT_MAX_COLUMNS, Math.ceil(Math.sqrt(DEFAULT_CELLS / rowsPerColumn)));

  for (let width = Math.min(asked ?? usual, source.width); ; width = Math.floor(width * 0.85)) {
    const grid = { width, height: Math.max(1, Math.round(width * rowsPerColumn)) };
    if (grid.width * grid.height <= MAX_CHARACTERS) {
      const { lines, legend } = await draw(frame, crop, mode, grid, colors);
      if ([...lines, ...legend].join('\n').length <= MAX_CHARACTERS)
        return { lines, legend, ...grid };
    }
    if (asked !== undefined || width === 1) {
      throw new ThumbwrightError(
        'TOO_LARGE',
        `${grid.width} columns by ${grid.height} rows in ${mode} mode take over ${MAX_CHARACTERS} characters`,
        'Crop to the part that matters, or ask for fewer columns.',
      );
    }
  }
}

async function draw(
  frame: Frame,
  crop: Rect,
  mode: TextMode,
  grid: Size,
  colors: number,
): Promise<Pick<TextPicture, 'lines' | 'legend'>> {
  if (mode === 'palette') return drawPalette(cropFrame(frame, crop), grid, colors);
  const image = toRgb(frame, crop);
  if (mode === 'ramp') {
    return {
      lines: drawRamp(await rgbAt(image, grid), grid),
      legend: [`dark to light: "${RAMP}"`],
    };
  }
  const halves = await rgbAt(image, { width: grid.width, height: grid.height * 2 });
  return { lines: drawAnsi(halves, grid), legend: [] };
}
