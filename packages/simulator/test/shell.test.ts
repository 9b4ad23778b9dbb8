import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { needs } from '#testing';
import { drive } from './helpers.ts';

const SCRIPTS = [
  [`echo 'a  b' "c  d" e\\ f`, 'a  b c  d e f\n'],
  ['echo #general', '\n'],
  ['echo a#b "#c"', 'a#b #c\n'],
  ['echo pa$sword "$" $', 'pa $ $\n'],
  ['false; echo $?; true && echo a || echo b; false && echo c || echo d', '1\na\nd\n'],
  ['X="a  b"; echo $X "$X" ${X}c', 'a b a  b a bc\n'],
  ['echo $(echo a; echo b) "`echo c`"', 'a b c\n'],
  ['(echo a; echo b) | grep -v a', 'b\n'],
  ['echo a >&2 2>/dev/null; echo b', 'b\n'],
  ['echo "a\\"b\\$c\\q" \'\'', 'a"b$c\\q \n'],
  ['echo a; exit 3; echo b', 'a\n'],
];

describe('the device shell', () => {
  test.each(SCRIPTS)('%s', async (script, output) => {
    expect(await drive().out(script)).toBe(output);
  });

  test.skipIf(!needs.mksh)('expects of those scripts what mksh does', () => {
    for (const [script, output] of SCRIPTS) {
      expect(
        spawnSync(needs.mksh!, ['-c', script], {
          env: { PATH: process.env.PATH },
        }).stdout.toString(),
      ).toBe(output);
    }
  });

  test('expands ~ and * when they are not quoted', async () => {
    expect(await drive().out(`echo ~/x '~/x' sd* 'sd*'`)).toBe('//x ~/x sdcard sd*\n');
  });

  test.each(["echo it's", 'echo (a)', 'echo a &&', 'echo a;;', 'echo >', 'echo a)'])(
    'refuses %s',
    async (line) => {
      expect(await drive().run(line)).toMatchObject({ stdout: '', exitCode: 1 });
    },
  );

  test('exits 127 for an unknown command', async () => {
    expect(await drive().run('constructor')).toEqual({
      stdout: '',
      stderr: '/system/bin/sh: constructor: inaccessible or not found\n',
      exitCode: 127,
    });
  });

  test('keeps files', async () => {
    const { out, run } = drive();
    expect(await out('echo a >/sdcard/f; echo b >>/sdcard/f; cat </sdcard/f')).toBe('a\nb\n');
    expect((await run('rm /sdcard/f; cat /sdcard/f')).exitCode).toBe(1);
    expect((await run('echo a >/system/f')).stderr).toContain('Read-only');
  });

  test('ends a follower when its reader has had enough', async () => {
    expect(await drive().out('logcat | grep -m 1 "Start proc"')).toContain('launcher3');
  });

  test('hands over any single-quoted argument unchanged', async () => {
    const { device } = drive();
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.string(), async (a, b) => {
        await device.shell(`true '${(a + b).replaceAll("'", `'\\''`)}'`);
        expect(device.commands.at(-1)).toEqual(['true', a + b]);
      }),
    );
  });

  test('gives an exit code for any line', async () => {
    const { device } = drive();
    const unit = fc.constantFrom('echo', ...' \n\'"\\$`(){};&|<>#~*?=a2'.split(''));
    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), async (line) => {
        expect([0, 1, 127]).toContain((await device.shell(line)).exitCode);
      }),
      { numRuns: 500 },
    );
  });
});
