// surface.txt is what users may rely on. `pnpm surface` adds what is new to it, and removes nothing.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportLines, needlessExports } from './surface/exports.ts';
import * as programs from './surface/programs.ts';

test('nothing that was offered is gone, and all that is offered is recorded', async () => {
  const now = new Set([
    ...exportLines(),
    ...programs.toolLines(),
    ...programs.keywordLines(),
    ...programs.settingLines(),
    ...programs.routeLines(),
    ...(await programs.commandLines()),
  ]);
  const recorded = readFileSync('test/surface.txt', 'utf8').split('\n').filter(Boolean);
  const all = [...new Set<string>([...recorded, ...now])].toSorted();
  await expect(`${all.join('\n')}\n`).toMatchFileSnapshot('surface.txt');
  const why = 'Put it back. Or delete its line, and give the upgrade step in CHANGELOG.md.';
  expect(
    recorded.filter((line) => !now.has(line)),
    why,
  ).toEqual([]);
});

test('a package exports only what is documented, or what another needs', () => {
  expect(needlessExports()).toEqual([]);
});
