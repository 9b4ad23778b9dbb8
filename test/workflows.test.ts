// The GitHub workflows are not run here, so their commands are held to the programs.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, rig, scratch } from '#harness';

const recipe = readFileSync('docs/github-actions.yml', 'utf8');
const emulators = readFileSync('.github/workflows/emulators.yml', 'utf8');

test("the recipe's thumbwright lines run", async () => {
  const { env } = await rig({ backend: 'adb' });
  const cwd = scratch();
  mkdirSync(join(cwd, '.maestro'));
  const flow = 'appId: dev.thumbwright.demo\n---\n- assertTrue: ${1 < 2}';
  writeFileSync(join(cwd, '.maestro', 'flow.yaml'), flow);
  const lines = [...recipe.matchAll(/^ *(?:run: )?thumbwright (.+)$/gm)];
  expect(lines).toHaveLength(2);
  for (const [, line] of lines) {
    const { code, stdout, stderr } = await cli(line.split(' '), env, { cwd });
    expect(code, stdout + stderr).toBe(0);
  }
});

test('both workflows take the same version of an action', () => {
  const actionsIn = (text) => text.match(/(?<=uses: )\S+/g);
  expect(actionsIn(recipe)).toEqual(expect.arrayContaining(actionsIn(emulators)));
});
