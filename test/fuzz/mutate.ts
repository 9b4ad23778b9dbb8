import type { SeededRandom } from '../../scripts/seeded-random.ts';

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

function overwrite(bytes: Buffer, at: number, random: SeededRandom) {
  const word = Buffer.alloc(4);
  word[random.pick(['writeUInt32LE', 'writeUInt32BE'] as const)](random.pick(WORDS));
  const part = word.subarray(0, random.pick([2, 4]));
  return splice(bytes, at, part.length, part);
}

const CHANGES: ((bytes: Buffer, at: number, random: SeededRandom) => Buffer)[] = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, random) => splice(bytes, at, 1 + random.below(random.pick([4, 400]))),
  (bytes, at, random) => splice(bytes, at, 1, Buffer.of(random.below(256))),
  (bytes, at, random) => splice(bytes, at, random.below(2), random.pick(TOKENS)),
  (bytes, at, random) => swap(bytes, at, /\d+/, random.pick(NUMBERS)),
  (bytes, at, random) => swap(bytes, at, /[a-z]\w+/i, random.pick(TOKENS)),
  (bytes, at, random) => swap(bytes, at, /(?<=:)("[^"]*"|[\w.]+|\[[^[\]]*\])/, random.pick(VALUES)),
  (bytes, at) => swap(bytes, at, /\n.*/, ''),
  overwrite,
  (bytes, at, random) =>
    splice(bytes, random.below(bytes.length), 0, bytes.subarray(at, at + random.below(400))),
  (bytes, at, random) => {
    const piece = random.pick([bytes.subarray(at, at + 1 + random.below(8)), random.pick(TOKENS)]);
    return splice(bytes, at, 0, Buffer.alloc(RUN_BYTES, piece.length > 0 ? piece : ' '));
  },
];

/** A copy with one to three changes. Headers get more than their share. */
export function mutate(sample: Buffer, random: SeededRandom): Buffer {
  let bytes: Buffer = Buffer.from(sample);
  for (let left = random.pick([1, 1, 2, 3]); left > 0; left--) {
    const at = random.below(random.oneIn(8) ? Math.min(32, bytes.length) : bytes.length);
    bytes = random.pick(CHANGES)(bytes, at, random);
  }
  return bytes;
}
