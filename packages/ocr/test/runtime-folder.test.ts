import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, rig, scratch } from '#harness';
import { fakeModels, withRuntime } from './install.ts';

test('the CLI finds onnxruntime-node where the README says to install it', async () => {
  const readme = readFileSync(new URL('../README.md', import.meta.url), 'utf8');
  const [, folder] = /--prefix ~\/(\S+) onnxruntime-node +# servers, CLI/.exec(readme)!;
  const HOME = scratch();
  cpSync(withRuntime(), join(HOME, folder), { recursive: true });
  const { env } = await rig({ backend: 'adb' });
  const flags = ['--ocr', 'paddle', '--ocr-models', fakeModels(), '--source', 'pixels'];
  const own = { ...env, HOME, USERPROFILE: HOME, THUMBWRIGHT_HOME: '' };
  const { stdout, stderr } = await cli(['observe', ...flags], own);
  // Only the stand-in runtime can load these models, and it reads this word on any screen.
  expect(stdout, stderr).toContain('Moon');
});
