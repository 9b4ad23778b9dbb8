import { isRecord, quote, simplify } from '@thumbwright/core';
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
import { append, duplicateName, emptyContents, type FileContents } from './file-contents.ts';
import { readStepLine } from './step-line.ts';
import type { SourceLocation, Step } from './types.ts';

const SUITE_KEYS = /^\W*(test.?cases?|modules|elements|api|collections|driver.?sources)\W*:/im;
/** These keys are settings, whose lists may hold names that modules have too. */
const NOT_STEPS = /^(include|exclude|tags|api|collections)$/;
const SECTIONS = ['testcases', 'modules', 'elements'];
/** Beside a real section, one of these names can only be a misspelt section. */
const MISSPELT_SECTION = /^(tests?|(tests?)?cases?|module|element)$/;
/** A file with only such a key is a suite if it lists the project's modules. */
const SIMILAR_KEYS = /^(test|case|scenario|suite|modul|step)[\w -]*:/im;

/** A file's suite, and its documents as plain data, for config and API definitions. */
export interface YamlContents extends FileContents {
  documents: Record<string, unknown>[];
}

type Entry = [name: string, value: unknown, at: SourceLocation];

export function readYaml(text: string, file: string, problems: Problems): YamlContents {
  const contents: YamlContents = { ...emptyContents(), documents: [] };
  const isSuiteFile = SUITE_KEYS.test(text) || isConfigName(file);
  if (!isSuiteFile && !SIMILAR_KEYS.test(text)) return contents;
  const lineCounter = new LineCounter();
  const locationAt = (offset = 0): SourceLocation => ({
    file,
    line: lineCounter.linePos(offset).line,
  });
  const locationOf = (node: unknown): SourceLocation =>
    locationAt(isNode(node) ? node.range?.[0] : 0);
  const commentAfter = (node: unknown): string => {
    const end = isScalar(node) && node.type === 'PLAIN' ? node.range?.[1] : undefined;
    const rest = end === undefined ? '' : (text.slice(end).split('\n', 1)[0] ?? '');
    return /^\s+#/.test(rest) ? rest : '';
  };

  const documents = parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false });
  for (const document of documents) {
    const [error] = document.errors;
    if (error && !isSuiteFile) continue;
    if (error) {
      // The parser's own message may quote the line, and a secret with it.
      const reason = error.code.toLowerCase().replaceAll('_', ' ');
      const hint = 'Indent with spaces, and quote a value that starts with @ or holds ": ".';
      problems.add(locationAt(error.pos[0]), bad(`this is not valid YAML (${reason})`, hint));
      continue;
    }
    const data = plainData(document);
    if (isRecord(data) && isSuiteFile) contents.documents.push(data);

    const resolved = (node: unknown): unknown =>
      isNode(node) && 'resolve' in node ? node.resolve(document) : node;
    const itemsOf = (given: unknown): unknown[] => {
      const node = resolved(given);
      return isSeq(node) ? node.items.map(resolved) : scalarOf(node) === '' ? [] : [node];
    };
    // optics, the test framework whose format this is, writes a list of one-entry maps. People
    // write a plain map.
    const entriesOf = (node: unknown): Entry[] =>
      itemsOf(node).flatMap((item) => {
        if (isMap(item))
          return item.items.map(({ key, value }): Entry => [
            scalarOf(key) ?? '',
            value,
            locationOf(key),
          ]);
        problems.add(locationOf(item), bad('a name and its entries belong here', 'Write "Name:".'));
        return [];
      });
    const cellsOf = (node: unknown): string[] =>
      itemsOf(node).flatMap((item) => {
        const cell = scalarOf(item);
        if (cell && /^\s*#\S/.test(commentAfter(item))) {
          const hint = 'Quote the value, or put a space after the # of a comment.';
          problems.add(locationOf(item), bad('YAML would cut the value at its #', hint));
        }
        if (cell !== undefined) return cell || [];
        problems.add(locationOf(item), bad('text belongs here', 'Put it in quotes.'));
        return [];
      });

    const stepsOf = (node: unknown, inModule: boolean): Step[] =>
      itemsOf(node).flatMap((item): Step[] => {
        const [at, line] = [locationOf(item), scalarOf(item)];
        try {
          if (line && inModule) return [{ ...readStepLine(line, commentAfter(item)), at }];
          const [keyword, ...params] = line ? [line] : cellsOf(item);
          if (params.length > 0 && !inModule)
            throw bad('a step of a case is a list', 'Give each module an item of its own.');
          return keyword === undefined ? [] : [{ keyword, params, at }];
        } catch (thrown) {
          problems.add(at, thrown);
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
        const notASection = bad(`${quote(section, 40)} is not a section`, hint);
        if (inSuite && MISSPELT_SECTION.test(kind)) problems.add(sectionAt, notASection);
        // A section that holds a YAML anchor is there for a real section to refer to.
        else if (!hasAnchor(content) && !NOT_STEPS.test(kind))
          contents.unread.push({ at: sectionAt, error: notASection, texts: listedIn(content) });
        continue;
      }
      for (const [name, value, at] of entriesOf(content)) {
        const group = kind === 'testcases' ? 'cases' : kind === 'modules' ? kind : 'elements';
        const first = contents[group].get(name);
        if (first) {
          problems.add(at, duplicateName(group.slice(0, -1), name, first.at));
        } else if (group === 'elements') {
          const values = cellsOf(value);
          if (values.length > 0) append(contents.elements, name, at, values);
          else
            contents.notices.push(
              withLocation(at, `${quote(name, 60)} has no value; quote one with a #`),
            );
        } else {
          append(contents[group], name, at, stepsOf(value, group === 'modules'));
          if (itemsOf(value).every((item) => scalarOf(item) === ''))
            problems.add(at, bad(`${quote(name, 60)} has no steps`, 'Add some, or remove it.'));
        }
      }
    }
  }
  return contents;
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

/** A scalar as it was written, so that 007 and 1.10 do not change. Undefined for a list or a map. */
function scalarOf(node: unknown): string | undefined {
  if (node === null || node === undefined) return '';
  if (!isScalar(node)) return undefined;
  return node.value === null ? '' : (node.source ?? '').trim();
}
