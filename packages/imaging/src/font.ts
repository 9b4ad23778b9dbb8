import { badArgument, quote, type Point } from '@thumbwright/core';

// The font is built in, since servers and containers often have none. Each glyph is seven rows of
// five dots.
const FONT: Record<string, string> = {
  '0': '.###. #...# #...# #...# #...# #...# .###.',
  '1': '..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.',
  '2': '.###. #...# ....# ...#. ..#.. .#... #####',
  '3': '####. ....# ....# .###. ....# ....# ####.',
  '4': '...#. ..##. .#.#. #..#. ##### ...#. ...#.',
  '5': '##### #.... ####. ....# ....# #...# .###.',
  '6': '.###. #.... #.... ####. #...# #...# .###.',
  '7': '##### ....# ...#. ..#.. ..#.. .#... .#...',
  '8': '.###. #...# #...# .###. #...# #...# .###.',
  '9': '.###. #...# #...# .#### ....# ....# .###.',
  '+': '..... ..#.. ..#.. ##### ..#.. ..#.. .....',
  '-': '..... ..... ..... ##### ..... ..... .....',
  '.': '..... ..... ..... ..... ..... .##.. .##..',
  '#': '.#.#. .#.#. ##### .#.#. ##### .#.#. .#.#.',
  e: '..... ..... .###. #...# ##### #.... .####',
  f: '..### .#... .#... ####. .#... .#... .#...',
  m: '..... ..... ##.#. #.#.# #.#.# #.#.# #.#.#',
  s: '..... ..... .#### #.... .###. ....# ####.',
  ' ': '',
};

export const GLYPH_HEIGHT = 7;
/** A glyph's width, with the gap after it. */
export const GLYPH_WIDTH = 6;

/** The inked dots of a line of text. */
export function dotsOf(text: string): Point[] {
  return Array.from(text).flatMap((character, index) => {
    const glyph = FONT[character];
    if (glyph === undefined) {
      throw badArgument(
        `the label ${quote(text, 40)} cannot be drawn`,
        `Use only these characters: ${quote(Object.keys(FONT).join(''))}.`,
      );
    }
    return Array.from(glyph.matchAll(/#/g), ({ index: at }) => ({
      x: index * GLYPH_WIDTH + (at % GLYPH_WIDTH),
      y: Math.floor(at / GLYPH_WIDTH),
    }));
  });
}
