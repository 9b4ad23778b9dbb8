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
import { bad, withLocation, type Problems } from '../problems.ts';
import { append, clash, emptyPart, type Part } from './part.ts';
import { readStepLine } from './step-line.ts';
import { isRecord, simplify } from './text.ts';
import type { SourceLocation, Step } from './types.ts';

const OUR_KEYS = /^\W*(test.?cases?|modules|elements|api|collections|driver.?sources)\W*:/im;
/** Settings, whose lists may hold names that modules have too. */
const NOT_STEPS = /^(include|exclude|tags|api|collections)$/;
const SECTIONS = ['testcases', 'modules', 'elements'];
/** Beside a real section, these can only be slips. */
const SLIP = /^(tests?|(tests?)?cases?|module|element)$/;
/** A file with only such a key is a suite if it lists the project's modules. */
const NEAR_KEYS = /^(test|case|scenario|suite|modul|step)[\w -]*:/im;

/** A file's suite, and its documents as plain data, for config and API definitions. */
export interface YamlPart extends Part {
  documents: Record<string, unknown>[];
}

type Entry = [name: string, value: unknown, at: SourceLocation];

export function readYaml(text: string, file: string, problems: Problems): YamlPart {
  const part: YamlPart = { ...emptyPart(), documents: [] };
  const ours = OUR_KEYS.test(text) || isConfigName(file);
  if (!ours && !NEAR_KEYS.test(text)) return part;
  const lineCounter = new LineCounter();
  const place = (offset = 0): SourceLocation => ({ file, line: lineCounter.linePos(offset).line });
  const placeOf = (node: unknown): SourceLocation => place(isNode(node) ? node.range?.[0] : 0);
  const commentAfter = (node: unknown): string => {
    const end = isScalar(node) && node.type === 'PLAIN' ? node.range?.[1] : undefined;
    const rest = end === undefined ? '' : (text.slice(end).split('\n', 1)[0] ?? '');
    return /^\s+#/.test(rest) ? rest : '';
  };

  for (const document of parseAllDocuments(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
  })) {
    const [error] = document.errors;
    if (error && !ours) continue;
    if (error) {
      // The parser's own message may quote the line, and a secret with it.
      const fault = error.code.toLowerCase().replaceAll('_', ' ');
      const hint = 'Indent with spaces, and quote a value that starts with @ or holds ": ".';
      problems.add(place(error.pos[0]), bad(`this is not valid YAML (${fault})`, hint));
      continue;
    }
    const data = plainData(document);
    if (isRecord(data) && ours) part.documents.push(data);

    const resolved = (node: unknown): unknown =>
      isNode(node) && 'resolve' in node ? node.resolve(document) : node;
    const itemsOf = (given: unknown): unknown[] => {
      const node = resolved(given);
      return isSeq(node) ? node.items.map(resolved) : scalarOf(node) === '' ? [] : [node];
    };
    // optics writes a list of one-entry maps, and people write a plain map.
    const entriesOf = (node: unknown): Entry[] =>
      itemsOf(node).flatMap((item) => {
        if (isMap(item))
          return item.items.map(({ key, value }): Entry => [
            scalarOf(key) ?? '',
            value,
            placeOf(key),
          ]);
        problems.add(placeOf(item), bad('a name and its entries belong here', 'Write "Name:".'));
        return [];
      });
    const cellsOf = (node: unknown): string[] =>
      itemsOf(node).flatMap((item) => {
        const cell = scalarOf(item);
        if (cell && /^\s*#\S/.test(commentAfter(item))) {
          const hint = 'Quote the value, or put a space after the # of a comment.';
          problems.add(placeOf(item), bad('YAML would cut the value at its #', hint));
        }
        if (cell !== undefined) return cell || [];
        problems.add(placeOf(item), bad('text belongs here', 'Put it in quotes.'));
        return [];
      });

    const stepsOf = (node: unknown, inModule: boolean): Step[] =>
      itemsOf(node).flatMap((item): Step[] => {
        const [at, line] = [placeOf(item), scalarOf(item)];
        try {
          if (line && inModule) return [{ ...readStepLine(line, commentAfter(item)), at }];
          const [keyword, ...params] = line ? [line] : cellsOf(item);
          if (params.length > 0 && !inModule)
            throw bad('a step of a case is a list', 'Give each module an item of its own.');
          return keyword === undefined ? [] : [{ keyword, params, at }];
        } catch (fault) {
          problems.add(at, fault);
          return [];
        }
      });

    if (!isMap(document.contents)) continue;
    const sections = entriesOf(document.contents);
    for (const [section, content, sectionAt] of sections) {
      const kind = simplify(section);
      if (!SECTIONS.includes(kind)) {
        const inSuite =
          kind === 'testcase' || sections.some(([name]) => SECTIONS.includes(simplify(name)));
        const hint = 'Write Test Cases, Modules or Elements, and indent what belongs to them.';
        const slip = bad(`${quote(section, 40)} is not a section`, hint);
        if (inSuite && SLIP.test(kind)) problems.add(sectionAt, slip);
        // What holds an anchor is there to be used from a real section.
        else if (!hasAnchor(content) && !NOT_STEPS.test(kind))
          part.unread.push({ at: sectionAt, error: slip, texts: listedIn(content) });
        continue;
      }
      for (const [name, value, at] of entriesOf(content)) {
        const group = kind === 'testcases' ? 'cases' : kind === 'modules' ? kind : 'elements';
        const first = part[group].get(name);
        if (first) {
          problems.add(at, clash(group.slice(0, -1), name, first.at));
        } else if (group === 'elements') {
          const values = cellsOf(value);
          if (values.length > 0) append(part.elements, name, at, values);
          else
            part.notices.push(
              withLocation(at, `${quote(name, 60)} has no value; quote one with a #`),
            );
        } else {
          append(part[group], name, at, stepsOf(value, group === 'modules'));
          if (itemsOf(value).every((item) => scalarOf(item) === ''))
            problems.add(at, bad(`${quote(name, 60)} has no steps`, 'Add some, or remove it.'));
        }
      }
    }
  }
  return part;
}

/** Every text in the lists within a node. */
function listedIn(node: unknown): string[] {
  if (isMap(node)) return node.items.flatMap(({ value }) => listedIn(value));
  return isSeq(node) ? node.items.flatMap((item) => scalarOf(item) ?? listedIn(item)) : [];
}

function hasAnchor(node: unknown): boolean {
  if (!isNode(node)) return false;
  const inner = isMap(node) ? node.items.map(({ value }) => value) : isSeq(node) ? node.items : [];
  return node.anchor !== undefined || inner.some(hasAnchor);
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
