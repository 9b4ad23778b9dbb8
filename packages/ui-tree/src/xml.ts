import { createRequire } from 'node:module';
import { quote, ThumbwrightError } from '@thumbwright/core';
import type * as FastXml from 'fast-xml-parser';

export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: Tag[];
}

/** What fast-xml-parser gives with `preserveOrder`: children under the tag's name. */
type ParsedNode = Record<string, ParsedNode[] | string> & { ':@'?: Record<string, string> };

const MAX_DEPTH = 1500;
const MAX_NODES = 20_000;
const NAMED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const OPTIONS: FastXml.X2jOptions = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  trimValues: false,
  parseTagValue: false,
  processEntities: false,
  attributeValueProcessor: (_name, value) => decodeReferences(value),
  maxNestedTags: MAX_DEPTH,
  jPath: false,
};

let parser: FastXml.XMLParser | undefined;

/** Trees from the on-device agent are not XML, so the parser loads on first use. */
function loadParser(): FastXml.XMLParser {
  const { XMLParser } = createRequire(import.meta.url)('fast-xml-parser') as typeof FastXml;
  return (parser ??= new XMLParser(OPTIONS));
}

/** Reads the dump's root tag, ignoring whatever the shell printed before or after it. */
export function readDocument(text: string): Tag {
  const opening = /<(hierarchy|displays)(?=[\s/>])([^<>]*\/>)?/.exec(text);
  if (!opening) {
    const start = text.trim();
    throw dumpFailed(start ? `is not a UI tree: ${quote(start, 120)}` : 'is empty');
  }
  const closing = opening[2] ? opening[0] : `</${opening[1]}>`;
  const end = text.lastIndexOf(closing);
  if (end < opening.index) throw dumpFailed('is cut short');

  refuseIfHuge(text);

  // The parser forgives unbalanced tags. Any such tag moves this marker from its place.
  const marked = `<dump>${text.slice(opening.index, end + closing.length)}<end/></dump>`;
  const [root, marker] = parseTags(marked)[0]?.children ?? [];
  if (!root || marker?.name !== 'end') throw dumpFailed('has a piece missing');
  return root;
}

/** Nodes are counted before parsing, which would take seconds. */
function refuseIfHuge(text: string): void {
  const opening = /<[a-zA-Z]/g;
  // A few tags only wrap the nodes.
  for (let room = MAX_NODES + 100; opening.test(text); room--) {
    if (room > 0) continue;
    const cause = `the UI dump has over ${MAX_NODES} nodes`;
    throw new ThumbwrightError('TOO_LARGE', cause, 'Read the screen with source=pixels.');
  }
}

function parseTags(xml: string): Tag[] {
  const loaded = loadParser();
  try {
    return toTags(loaded.parse(xml) as ParsedNode[]);
  } catch (cause) {
    throw dumpFailed('is damaged, or nested too deeply', cause);
  }
}

function toTags(entries: ParsedNode[]): Tag[] {
  const tags: Tag[] = [];
  for (const entry of entries) {
    for (const [name, children] of Object.entries(entry)) {
      if (!Array.isArray(children) || name.startsWith('?')) continue;
      tags.push({ name, attributes: entry[':@'] ?? {}, children: toTags(children) });
    }
  }
  return tags;
}

/** Older Android writes an emoji as two references, one for each surrogate, which XML forbids. */
function decodeReferences(value: string): string {
  if (!value.includes('&')) return value;
  return value.replace(/&(#\d+|#x[\da-fA-F]+|amp|lt|gt|quot|apos);/g, (_whole, name: string) => {
    const code = Number(`0${name.slice(1)}`);
    return NAMED[name] ?? (code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd');
  });
}

export function dumpFailed(fault: string, cause?: unknown): ThumbwrightError {
  return new ThumbwrightError('DUMP_FAILED', `the UI dump ${fault}`, 'Read the screen again.', {
    cause,
  });
}
