/** Words that a new release adds or drops without changing what a control does. */
const FILLERS = new Set(['the', 'my', 'your', 'this', 'now', 'please', 'here']);
const MIN_SPELLING_LENGTH = 6;

/** Two labels that differ in one of these mean opposite things. */
const REVERSING_WORDS = [
  /^(no|not|dont|never|deny|decline|reject|refuse|cancel|without|block|stop|later|skip)$/,
  /^(out|off)$/,
  /^(back|previous|undo|keep|exit|quit)$/,
  /^(all|every|everyone|everything|always|forever|permanently)$/,
];
/** A label may have one of these only if the step asked for a word of the same group. */
const CONSEQUENTIAL_WORDS = [
  /^(delete|remove|erase|clear|discard|reset|wipe|uninstall|trash|deactivate)$/,
  /^(pay|buy|purchase|order|subscribe|transfer|checkout|donate)$/,
  /^(send|post|publish|share|call)$/,
  /^(allow|grant|accept|agree|approve|install)$/,
];
const OPPOSITES = [
  ['enable', 'disable'],
  ['show', 'hide'],
  ['open', 'close'],
  ['play', 'pause'],
  ['up', 'down'],
  ['left', 'right'],
  ['more', 'less'],
  ['min', 'max'],
  ['expand', 'collapse'],
  ['public', 'private'],
  ['join', 'leave'],
  ['deposit', 'withdraw'],
  ['buy', 'sell'],
  ['import', 'export'],
  ['upload', 'download'],
  ['increase', 'decrease'],
  ['in', 'up'],
] as const;

/** Signs and other symbols are words too: "+1" is not "-1". "Login" is spelled "sign in". */
function wordsIn(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/(?<=\p{L})-(?=\p{L})|_|[\s.!:›→]+$/gu, ' ')
    .replaceAll('&', ' and ')
    .replace(/\b(?:log|sign) ?(in|out)\b/g, 'sign $1');
  return plain.match(/[\p{L}\p{M}]+|\p{N}+|\S/gu) ?? [];
}

/** The same words, but for case, spacing, closing marks, a filler or a variant spelling. */
export function saysTheSame(wanted: string, label: string): boolean {
  const kept = (text: string): string[] => wordsIn(text).filter((word) => !FILLERS.has(word));
  const [ours, theirs] = [kept(wanted), kept(label)];
  if (ours.length === 0 || contradicts([wanted], label)) return false;
  if (ours.join('') === theirs.join('')) return true;
  const differing = ours.flatMap((word, at) => (word === theirs[at] ? [] : [at]));
  const [at = 0] = differing;
  const oneWord = ours.length === theirs.length && differing.length === 1;
  return oneWord && isVariant(ours[at] ?? '', theirs[at] ?? '');
}

/** "Favourites" and "Favorites", "Cancelled" and "Canceled". Any other letter may make another word. */
function isVariant(a: string, b: string): boolean {
  const american = (word: string): string =>
    word
      .replace(/our/g, 'or')
      .replace(/ll/g, 'l')
      .replace(/is(?=e|ing|ation)/g, 'iz');
  return Math.max(a.length, b.length) >= MIN_SPELLING_LENGTH && american(a) === american(b);
}

/** Whether a label plainly means something else than the step did, whoever proposes it. */
export function contradicts(wanted: readonly string[], label: string): boolean {
  const [ours, theirs] = [wanted.flatMap(wordsIn), wordsIn(label)];
  const has = (words: string[], group: RegExp): boolean => words.some((word) => group.test(word));
  const numbers = (words: string[]): string =>
    words.filter((word) => /^[\p{N}+\-−]/u.test(word)).join(' ');
  const undoes = (a: string[], b: string[]): boolean =>
    a.some(
      (word) => !b.includes(word) && b.includes(/^(?:un|dis|de)(.{3,})/.exec(word)?.[1] ?? ''),
    );
  const swaps = (a: string, b: string): boolean =>
    ours.includes(a) && !ours.includes(b) && theirs.includes(b) && !theirs.includes(a);
  return (
    (wanted.length > 0 && wanted.every((name) => numbers(wordsIn(name)) !== numbers(theirs))) ||
    REVERSING_WORDS.some((group) => has(ours, group) !== has(theirs, group)) ||
    CONSEQUENTIAL_WORDS.some((group) => has(theirs, group) && !has(ours, group)) ||
    OPPOSITES.some(([a, b]) => swaps(a, b) || swaps(b, a)) ||
    undoes(ours, theirs) ||
    undoes(theirs, ours)
  );
}

/** A control that only closes something or shows more, which healing may tap to uncover a target. */
export function onlyNavigates(label: string): boolean {
  return /^(close( (popup|dialog|ad|banner))?|dismiss|not now|(maybe )?later|skip|no(,)? thanks|got it|menu|more( options)?|(show|see) more|expand|(open|show) (menu|navigation drawer))$/.test(
    wordsIn(label).join(' ').replace(' ,', ','),
  );
}
