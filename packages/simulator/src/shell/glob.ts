import type { Files } from '../system/files.ts';

/** The paths that `*` and `?` match in a word's last segment, or else the word itself. */
export function glob(files: Files, word: string): string[] {
  const folder = word.slice(0, word.lastIndexOf('/') + 1);
  const pattern = word
    .slice(folder.length)
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  const matcher = new RegExp(`^${pattern}$`);
  const names = (files.list(folder) ?? []).filter((name) => matcher.test(name));
  return names.length > 0 ? names.map((name) => folder + name) : [word];
}
