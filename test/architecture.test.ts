import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { WORKSPACE_FOLDERS } from '../scripts/workspace.ts';

const read = (page) => readFileSync(`docs/${page}`, 'utf8');

test('every path that the manual names or links to exists', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const paths = pages.flatMap((page) =>
    Array.from(
      read(page).matchAll(/(?:`|\]\(\.\.\/)((?:packages|apps|scripts|test)\/[\w./-]+)/g),
      ([, path]) => path,
    ),
  );
  expect(paths.length).toBeGreaterThan(30);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test('the diagram and the table of the architecture name every package', () => {
  const [, diagram, table] = /```mermaid(.*?)```(.*?)\n## /s.exec(read('architecture.md'));
  const names = WORKSPACE_FOLDERS.map((folder) => basename(folder));
  for (const part of [diagram, table])
    expect(part.match(/[\w-]+/g)).toEqual(expect.arrayContaining(names));
});
