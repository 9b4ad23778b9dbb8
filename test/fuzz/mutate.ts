import type { Dice } from '../../scripts/dice.ts';

/** Pieces that mean something to one format or another. */
const TOKENS = [
  ['\0', '\n', '\r\n', ' ', '\t', '"', "'", '\\', '<', '>', '/>', '&', '&#x110000;', '<!--'],
  ['[', ']', '{', '}', '(', ')', ',', ':', '=', '.', '-', '%', '@', '#', '*', ' >> ', '..'],
  ['\ufeff', '\u2028', '😀', 'null', '__proto__', 'constructor', 'toString'],
].flat();
const NUMBERS = ['0', '-1', '0.5', '1e999', '2147483648', '99999999999999999999', 'NaN', ''];
const VALUES = ['null', '[]', '{}', '""', '"x"', '0', '-1', 'true', '[null]'];
const WORDS = [0, 1, 0x7f, 0x80, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff];
/** Long enough for work that grows faster than its input to show. */
const RUN_BYTES = 30_000;

const splice = (bytes: Buffer, at: number, length: number, added: Buffer | string = '') =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + length)]);

/** Replaces the first match from `at` on, which keeps the rest of the format whole. */
function swap(bytes: Buffer, at: number, pattern: RegExp, added: string) {
  const match = pattern.exec(bytes.toString('latin1', at, at + 2000));
  return match ? splice(bytes, at + match.index, match[0].length, added) : bytes;
}

function overwrite(bytes: Buffer, at: number, dice: Dice) {
  const word = Buffer.alloc(4);
  word[dice.pick(['writeUInt32LE', 'writeUInt32BE'] as const)](dice.pick(WORDS));
  const part = word.subarray(0, dice.pick([2, 4]));
  return splice(bytes, at, part.length, part);
}

const CHANGES: ((bytes: Buffer, at: number, dice: Dice) => Buffer)[] = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, dice) => splice(bytes, at, 1 + dice.below(dice.pick([4, 400]))),
  (bytes, at, dice) => splice(bytes, at, 1, Buffer.of(dice.below(256))),
  (bytes, at, dice) => splice(bytes, at, dice.below(2), dice.pick(TOKENS)),
  (bytes, at, dice) => swap(bytes, at, /\d+/, dice.pick(NUMBERS)),
  (bytes, at, dice) => swap(bytes, at, /[a-z]\w+/i, dice.pick(TOKENS)),
  (bytes, at, dice) => swap(bytes, at, /(?<=:)("[^"]*"|[\w.]+|\[[^[\]]*\])/, dice.pick(VALUES)),
  (bytes, at) => swap(bytes, at, /\n.*/, ''),
  overwrite,
  (bytes, at, dice) =>
    splice(bytes, dice.below(bytes.length), 0, bytes.subarray(at, at + dice.below(400))),
  (bytes, at, dice) => {
    const piece = dice.pick([bytes.subarray(at, at + 1 + dice.below(8)), dice.pick(TOKENS)]);
    return splice(bytes, at, 0, Buffer.alloc(RUN_BYTES, piece.length > 0 ? piece : ' '));
  },
];

/** A copy with one to three changes. Headers get more than their share. */
export function mutate(sample: Buffer, dice: Dice): Buffer {
  let bytes: Buffer = Buffer.from(sample);
  for (let left = dice.pick([1, 1, 2, 3]); left > 0; left--) {
    const at = dice.below(dice.oneIn(8) ? Math.min(32, bytes.length) : bytes.length);
    bytes = dice.pick(CHANGES)(bytes, at, dice);
  }
  return bytes;
}
