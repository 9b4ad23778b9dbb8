import { dirname } from 'node:path';
import { didYouMean, quote } from '@thumbwright/core';
import type { Node } from 'jsonc-parser';
import { parseJsonTree, placeIn } from './json-file.ts';
import { readText } from './read-file.ts';
import { FILE_SETTINGS, type Layer, type Setting } from './table.ts';
import { badConfig, badValue, parseValue, type Origin } from './values.ts';

const VERSION = 1;
const EXAMPLE = '{ "log_level": "info" }';

export function readConfigFile(file: string, required: boolean): Layer {
  const text = readText(file, required);
  const place = (offset: number): string => placeIn(file, text, offset);
  const properties = propertiesOf(parseJsonTree(file, text, EXAMPLE), place);

  // The version is checked first, because a newer file is likely to hold unknown keys.
  for (const [key, node] of properties) {
    if (key.value === 'version') checkVersion(node, place(key.offset));
  }

  const layer: Record<string, unknown> = {};
  const seen = new Set<Setting>();
  for (const [keyNode, node] of properties) {
    const key = String(keyNode.value);
    if (key === 'version' || key === '$schema') continue;
    const setting = findSetting(key, place(keyNode.offset));
    const label = `${key} in ${place(keyNode.offset)}`;
    if (seen.has(setting)) {
      throw badConfig(`${label} is set twice`, 'Remove one of the two.');
    }
    seen.add(setting);
    if (node.type === 'null' || node.value === '') continue;
    const origin: Origin = { code: 'BAD_CONFIG', label, base: dirname(file) };
    const written = text.slice(node.offset, node.offset + node.length);
    layer[setting.name] = readValue(setting, node, written, origin);
  }
  return layer;
}

function propertiesOf(root: Node | undefined, place: (offset: number) => string): [Node, Node][] {
  if (root && root.type !== 'object') {
    throw badConfig(
      `${place(root.offset)} does not start a JSON object`,
      `Write it like ${EXAMPLE}.`,
    );
  }
  return (root?.children ?? []).map((property) => property.children as [Node, Node]);
}

function checkVersion(node: Node, place: string): void {
  const version = Number(node.value);
  if (version === VERSION) return;
  if (version > VERSION) {
    const cause = `${place} has version ${version}, and this Thumbwright reads version ${VERSION}`;
    throw badConfig(cause, 'Upgrade Thumbwright.');
  }
  throw badConfig(`version in ${place} is not ${VERSION}`, `Set it to ${VERSION} or leave it out.`);
}

function findSetting(key: string, place: string): Setting {
  const setting = FILE_SETTINGS.find((each) => each.keys.includes(key));
  if (setting) return setting;
  const keys = ['version', ...FILE_SETTINGS.flatMap((each) => each.keys.slice(0, 1))];
  throw badConfig(
    `${place} has the unknown key ${quote(key, 80)}`,
    `${didYouMean(key, keys)}The keys are ${keys.join(', ')}.`,
  );
}

function readValue({ kind }: Setting, node: Node, written: string, origin: Origin): unknown {
  const items = node.children ?? [];
  if (kind.list && node.type === 'array' && items.every((item) => item.type === 'string')) {
    const text = items.map((item) => String(item.value)).join(',');
    return items.length === 0 ? [] : parseValue(kind, text, origin);
  }
  if (node.type === 'string') return parseValue(kind, String(node.value), origin);
  // `"templates": false` must not become a folder named false.
  const value = node.children ? undefined : kind.parse(String(node.value), origin.base);
  const fits = typeof value === node.type || typeof value === 'boolean';
  if (!fits) throw badValue(kind, written, origin);
  return value;
}
