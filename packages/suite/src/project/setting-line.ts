import { isMap, isScalar, parseDocument } from 'yaml';

/**
 * The text of a key in a YAML file. `key` is a regular expression. One line is parsed alone, as the
 * rest of the file may be broken.
 */
export function settingIn(text: string, key: string): string | undefined {
  const [line = ''] = new RegExp(`^[ "']*${key}["' ]*:.*$`, 'im').exec(text) ?? [];
  const { contents } = parseDocument(line);
  const node = isMap(contents) ? contents.items[0]?.value : undefined;
  return (isScalar(node) && typeof node.value === 'string' && node.value.trim()) || undefined;
}
