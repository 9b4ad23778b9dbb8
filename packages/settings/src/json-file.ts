// JSON as people write it, with comments and trailing commas. No error quotes a value.
import { createRequire } from 'node:module';
import type { Node, ParseError } from 'jsonc-parser';
import { readText } from './read-file.ts';
import { badConfig } from './values.ts';

type JsoncParser = typeof import('jsonc-parser');

/** The parser is loaded late: it is half of this package's start-up time, and most runs read no file. */
const parser = (): JsoncParser => createRequire(import.meta.url)('jsonc-parser') as JsoncParser;

export function placeIn(file: string, text: string, offset: number): string {
  return `${file} line ${text.slice(0, offset).split('\n').length}`;
}

/** Undefined for a text with no value in it. An error shows `example` as the way to write one. */
export function parseJsonTree(file: string, text: string, example: string): Node | undefined {
  if (text === '') return undefined;
  const jsonc = parser();
  const errors: ParseError[] = [];
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return root;
  const fault = jsonc.printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  throw badConfig(
    `${placeIn(file, text, first.offset)} is not valid JSON (${fault.toLowerCase()})`,
    /Escape|Unicode/.test(fault)
      ? 'Double each backslash, or use forward slashes.'
      : `Write it like ${example}, with straight double quotes.`,
  );
}

/** The value in a file, which is read as the config file is. */
export function readJsonFile(file: string, example: string): unknown {
  const text = readText(file, true);
  const refuseRepeats = ({ type, children = [] }: Node): void => {
    const keys = new Set<unknown>();
    for (const child of children) {
      refuseRepeats(child);
      const key: unknown = child.children?.[0]?.value;
      if (type === 'object' && keys.has(key)) {
        const cause = `${placeIn(file, text, child.offset)} sets a key twice`;
        throw badConfig(cause, 'Remove one of the two.');
      }
      keys.add(key);
    }
  };
  const root = parseJsonTree(file, text, example);
  if (!root) return undefined;
  refuseRepeats(root);
  return parser().getNodeValue(root);
}
