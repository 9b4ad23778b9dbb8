import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, rig, scratch } from '#harness';

test('Validate Screen fails on a missing element, and fail=false waits as optics does', async () => {
  const { env } = await rig({ backend: 'adb' });
  const cwd = scratch();
  const write = (name: string, ...rows: string[]) =>
    writeFileSync(join(cwd, name), rows.join('\n'));
  write('test_cases.csv', 'test_case,test_step', 'Strict,Check', 'Lenient,Wait');
  write(
    'modules.csv',
    'module_name,module_step,param_1,param_2,param_3',
    'Check,Validate Screen,Goodbye,0',
    'Wait,Assert Presence,Goodbye,0,fail=false',
  );
  const { code, stdout } = await cli(['run', '.', '--screenshots', 'none'], env, { cwd });
  expect(stdout).toMatch(/FAIL.*Strict/i);
  expect(stdout).toMatch(/PASS.*Lenient/i);
  expect(code).toBe(1);
});
