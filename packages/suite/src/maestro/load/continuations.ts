// Maestro's parser lets a quoted text or a [list] go on at any indentation, where YAML asks for
// more than its key has. Spaces at the start of such a line mean nothing, so adding some is safe.
import { CST, Lexer } from 'yaml';

/** Each value that is mended costs another pass over the text. */
const MAX_CHARACTERS_READ = 5_000_000;
const CLOSED = /^("([^"\\]|\\.)*"|'([^']|'')*')$/s;

/** The same text, on the same lines, with those continuation lines indented. */
export function indentContinuations(given: string): string {
  let text = given;
  for (let read = 0; read < MAX_CHARACTERS_READ; read += text.length) {
    const start = firstUnclosed(text);
    const length = start === undefined ? undefined : lengthOfValue(text.slice(start));
    if (start === undefined || length === undefined) break;
    const indent = ' '.repeat(start - text.lastIndexOf('\n', start));
    const value = text.slice(start, start + length);
    if (value.split('\n').length * indent.length > MAX_CHARACTERS_READ) break;
    text =
      text.slice(0, start) + value.replaceAll('\n', `\n${indent}`) + text.slice(start + length);
  }
  return text;
}

interface Token {
  start: number;
  end: number;
  /** How many brackets are open after it. */
  depth: number;
  /** The lexer gave up on a quote or a bracket here. */
  isCut: boolean;
}

function* tokensOf(text: string): Generator<Token> {
  let [start, depth, isText] = [0, 0, false];
  for (const source of new Lexer().lex(text)) {
    const type: string = isText ? 'text' : (CST.tokenType(source) ?? '');
    isText = type === 'scalar';
    if (isText || type === 'doc-mode') continue;
    if (/^flow-(map|seq)-/.test(type)) depth += type.endsWith('start') ? 1 : -1;
    const isCut = type === 'flow-error-end' || (type.includes('quoted') && !CLOSED.test(source));
    yield { start, end: start + source.length, depth, isCut };
    start += source.length;
  }
}

function firstUnclosed(text: string): number | undefined {
  let opened: number | undefined;
  for (const { start, depth, isCut } of tokensOf(text)) {
    if (isCut) return opened ?? start;
    opened = depth > 0 ? (opened ?? start) : undefined;
  }
  return undefined;
}

/** At the start of a text, a value needs no indentation. */
function lengthOfValue(text: string): number | undefined {
  for (const { end, depth, isCut } of tokensOf(text)) {
    if (isCut) return undefined;
    if (depth === 0) return end;
  }
  return undefined;
}
