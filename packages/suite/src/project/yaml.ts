import { quote } from '@thumbwright/core';
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type Document,
} from 'yaml';
import { findKeyword } from '../keywords/index.ts';
import { bad, type Problems } from '../problems.ts';
import { append, emptyPart, type Part } from './csv.ts';
import { isRecord, simplify } from './text.ts';
import type { Place, Step } from './types.ts';

const OUR_KEYS = /^\W*(test.?cases?|modules|elements|api|collections|driver.?sources)\W*:/im;
const SECTIONS = ['testcases', 'modules', 'elements'];
/** Beside a real section, these can only be slips. */
const SLIP = /^(tests?|(tests?)?cases?|module|element)$/;
const LONGEST_KEYWORD = 5;

/** A file's suite, and its documents as plain data, for config and API definitions. */
export interface YamlPart extends Part {
  documents: Record<string, unknown>[];
}

export function readYaml(text: string, file: string, problems: Problems): YamlPart {
  const part: YamlPart = { ...emptyPart(), documents: [] };
  if (!OUR_KEYS.test(text) && !isConfigName(file)) return part;
  const lineCounter = new LineCounter();
  const place = (offset = 0): Place => ({ file, line: lineCounter.linePos(offset).line });
  const placeOf = (node: unknown): Place => place(isNode(node) ? node.range?.[0] : 0);

  for (const document of parseAllDocuments(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
  })) {
    const [error] = document.errors;
    if (error) {
      // The parser's own message may quote the line, and a secret with it.
      const fault = error.code.toLowerCase().replaceAll('_', ' ');
      const hint = 'Indent with spaces, and quote a value that starts with @ or holds ": ".';
      problems.add(place(error.pos[0]), bad(`this is not valid YAML (${fault})`, hint));
      continue;
    }
    const data = plainData(document);
    if (isRecord(data)) part.documents.push(data);

    const resolved = (node: unknown): unknown =>
      isNode(node) && 'resolve' in node ? node.resolve(document) : node;
    const itemsOf = (given: unknown): unknown[] => {
      const node = resolved(given);
      return isSeq(node) ? node.items.map(resolved) : scalarOf(node) === '' ? [] : [node];
    };
    // optics writes a list of one-entry maps, and people write a plain map.
    const entriesOf = (node: unknown): [string, unknown][] =>
      itemsOf(node).flatMap((item) => {
        if (isMap(item)) return item.items.map(({ key, value }) => [scalarOf(key) ?? '', value]);
        problems.add(placeOf(item), bad('a name and its entries belong here', 'Write "Name:".'));
        return [];
      }) as [string, unknown][];
    const cellsOf = (node: unknown): string[] =>
      itemsOf(node).flatMap((item) => {
        const cell = scalarOf(item);
        if (cell !== undefined) return cell || [];
        problems.add(placeOf(item), bad('text belongs here', 'Put it in quotes.'));
        return [];
      });

    if (!isMap(document.contents)) continue;
    const sections = entriesOf(document.contents);
    for (const [section, content] of sections) {
      const kind = simplify(section);
      if (!SECTIONS.includes(kind)) {
        const inSuite =
          kind === 'testcase' || sections.some(([name]) => SECTIONS.includes(simplify(name)));
        const hint = 'Write Test Cases, Modules or Elements.';
        if (inSuite && SLIP.test(kind)) {
          problems.add(placeOf(content), bad(`${quote(section, 40)} is not a section`, hint));
        }
        continue;
      }
      for (const [name, value] of entriesOf(content)) {
        if (kind === 'elements') {
          const values = cellsOf(value);
          if (values.length > 0) append(part.elements, name, ...values);
          else part.notices.push(`${file}: ${quote(name, 60)} has no value; quote one with a #`);
          continue;
        }
        const steps = itemsOf(value).flatMap((item): Step[] => {
          const cells = cellsOf(item);
          const [keyword, ...params] = kind === 'modules' && !isSeq(item) ? split(cells[0]) : cells;
          return keyword === undefined ? [] : [{ keyword, params, at: placeOf(item) }];
        });
        if (steps.length > 0)
          append(kind === 'modules' ? part.modules : part.cases, name, ...steps);
        else part.notices.push(`${file}: ${quote(name, 60)} has no steps, so it is skipped`);
      }
    }
  }
  return part;
}

function plainData(document: Document): unknown {
  try {
    return document.toJS();
  } catch {
    throw bad('an alias has no anchor, or is used too often', 'Quote a value that starts with *.');
  }
}

export const isConfigName = (file: string): boolean => /^config\.ya?ml$/i.test(file);

/** As it was written, so that 007 and 1.10 stay what they are. Undefined for a list or a map. */
function scalarOf(node: unknown): string | undefined {
  if (node === null || node === undefined) return '';
  if (!isScalar(node)) return undefined;
  return node.value === null ? '' : (node.source ?? '').trim();
}

/** `Enter Text ${name} "Ann Lee"`: the longest keyword that it starts with, then its cells. */
function split(line: string | undefined): string[] {
  if (line === undefined) return [];
  const words = line.match(/(?:\w+=)?'[^']*'(?!\S)|(?:\$\{[^}]*\}|"[^"]*"|\S)+/g) ?? [];
  // In an expression, single quotes mark text and have to stay.
  const quoted = /^(evaluate|condition)\s/i.test(line)
    ? /^(\w+=)?(")([^"]*)"$/
    : /^(\w+=)?(["'])((?:(?!\2).)*)\2$/s;
  const firstVariable = words.findIndex((word) => word.includes('${'));
  const name = firstVariable < 0 ? words : words.slice(0, firstVariable);
  const cut = (length: number): string[] => [
    words.slice(0, length).join(' '),
    ...words.slice(length).map((word) => word.replace(quoted, '$1$3')),
  ];
  for (let length = Math.min(name.length, LONGEST_KEYWORD); length > 0; length--) {
    const start = words.slice(0, length);
    if (start.every((word) => /^[a-z_]+$/i.test(word)) && findKeyword(start.join(' '))) {
      return cut(length);
    }
  }
  return cut(name.length);
}
