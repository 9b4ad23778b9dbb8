import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  stripComments,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { lineEnding, nest, splice, Unmergeable, type Format, type Table } from './merge.ts';

/** JSON with comments. jsonc-parser's own `modify` reflows nearby lines and moves their comments. */
export const json: Format = {
  parse(text) {
    const root = parseRoot(text);
    return root ? (getNodeValue(root) as Table) : {};
  },

  set(text, path, value) {
    const eol = lineEnding(text);
    const root = parseRoot(text);
    const parent = root && findNodeAtLocation(root, path.slice(0, -1));
    if (!parent) {
      const gap = text === '' || text.endsWith('\n') ? '' : eol;
      return text + gap + print(nest(path, value), text, '') + eol;
    }
    const old = findNodeAtLocation(parent, path.slice(-1));
    return old ? replace(text, old, value) : append(text, parent, path.at(-1) ?? '', value);
  },
};

function parseRoot(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    const fault = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    throw new Unmergeable(`is not valid JSON at line ${line} (${fault.toLowerCase()})`);
  }
  if (root && root.type !== 'object') throw new Unmergeable('does not hold a JSON object');
  return root;
}

function replace(text: string, old: Node, value: unknown): string {
  const end = old.offset + old.length;
  const source = text.slice(old.offset, end);
  const indent = indentAt(text, old.offset);
  const printed = source.includes('\n') ? print(value, text, indent) : printInline(value);
  // Comments among the old arguments move to the head of the new ones.
  let comments = '';
  visit(source, {
    onComment(offset, length) {
      const comment = source.slice(offset, offset + length);
      comments += source.includes('\n')
        ? lineEnding(text) + indent + indentUnit(text) + comment
        : comment;
    },
  });
  const commented = printed.replace(/^\[/, (bracket) => bracket + comments);
  return splice(text, old.offset, end, commented);
}

function append(text: string, parent: Node, key: string, value: unknown): string {
  const close = parent.offset + parent.length - 1;
  const last = parent.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : parent.offset + 1;
  const trailingComma = stripComments(text.slice(lastEnd, close)).includes(',') ? ',' : '';
  // After any comment, so that the comment stays beside what it describes.
  const at = text.slice(0, close).trimEnd().length;
  const eol = lineEnding(text);
  const outer = indentAt(text, parent.offset);

  let added: string;
  if (last && !text.slice(parent.offset, close).includes('\n')) {
    added = ` ${JSON.stringify(key)}: ${printInline(value)}${trailingComma}`;
  } else {
    const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
    added = `${eol}${indent}${JSON.stringify(key)}: ${print(value, text, indent)}${trailingComma}`;
    if (!text.slice(at, close).includes('\n')) added += eol + outer;
  }
  const edited = splice(text, at, at, added);
  return last && !trailingComma ? splice(edited, lastEnd, lastEnd, ',') : edited;
}

function print(value: unknown, text: string, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnding(text) + indent);
}

function printInline(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : ''));
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}
