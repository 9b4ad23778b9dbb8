// Runs the joined commands and the row checksums on Android's own shell and utilities.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { quoteArgs } from '@thumbwright/adb';
import { rowChange } from '@thumbwright/imaging';
import { describe, expect, test, vi } from 'vitest';
import { scratch } from '#harness';
import { needs } from '../../../test/needs.ts';
import { readJoined } from '../src/joined-commands.ts';
import { digestRows } from '../src/row-digest.ts';
import { TempFiles } from '../src/temp-files.ts';

const DISPLAY = { id: 0, width: 90, height: 200, density: 160 };

/** A device whose shell is mksh. Debian's toybox is built without gzip, so that is the host's. */
function realShell() {
  const root = scratch();
  const [bin, tmp] = [join(root, 'bin'), join(root, 'tmp')];
  for (const folder of [bin, tmp]) mkdirSync(folder);
  symlinkSync(needs.mksh, join(bin, 'sh'));
  for (const name of ['cat', 'md5sum', 'mkdir', 'rm', 'sleep', 'split']) {
    symlinkSync(needs.toybox, join(bin, name));
  }
  const children = [];
  const device = {
    async shell(argv) {
      const line = quoteArgs(argv).replaceAll('/data/local/tmp', tmp);
      const env = { PATH: `${bin}:${process.env.PATH}` };
      const child = spawn(needs.mksh, ['-c', `exec ${line}`], { env, detached: true });
      children.push(child);
      const [stdout, stderr, [exitCode]] = await Promise.all([
        buffer(child.stdout),
        buffer(child.stderr),
        once(child, 'close'),
      ]);
      return { stdout, stderr, exitCode };
    },
  };
  const capture = (paint = () => {}) => {
    const raw = Buffer.alloc(16 + 4 * DISPLAY.width * DISPLAY.height, 200);
    paint((x, y) => raw.writeUInt32LE(0, 16 + 4 * (y * DISPLAY.width + x)));
    writeFileSync(join(root, 'frame'), raw);
    return ['cat', join(root, 'frame')];
  };
  const digest = (screencap, detail = []) =>
    digestRows(device, new TempFiles(device), { display: DISPLAY, screencap, rows: 6, detail });
  return { device, root, tmp, children, capture, digest };
}

describe.skipIf(!needs.mksh || !needs.toybox)('on mksh and toybox', () => {
  test('joined commands keep their order and their bytes, and a file is taken once', async () => {
    const { device, root, tmp } = realShell();
    const odd = `-n a\\nb $HOME \`x\` "é😀"\n\n${'long '.repeat(40_000)}`;
    writeFileSync(join(root, 'odd'), odd);
    writeFileSync(join(tmp, 'a.xml'), '<hierarchy/>');
    const commands = [
      ['sh', '-c', 'sleep 0.2; echo slow'],
      ['cat', join(root, 'odd')],
      ['sh', '-c', 'echo refused >&2; exit 1'],
    ];
    const read = async () =>
      (await readJoined(device, commands, { takeFile: '/data/local/tmp/a.xml' })).map(String);
    expect(await read()).toEqual(['<hierarchy/>', 'slow', odd, 'refused']);
    expect((await read())[0]).toBe('');
  });

  test('joined commands run side by side', async () => {
    const { device, root } = realShell();
    const meet = (own, other) => [
      'sh',
      '-c',
      `: >${root}/${own}; while [ ! -e ${root}/${other} ]; do sleep 0.01; done; echo met`,
    ];
    const texts = await readJoined(device, [meet('a', 'b'), meet('b', 'a')], {});
    expect(texts.map(String)).toEqual(['met', 'met']);
  });

  test('checksums find the band of one pixel, and its pixels find the pixel', async () => {
    const { tmp, capture, digest } = realShell();
    const field = [{ left: 0, top: 95, right: 90, bottom: 110 }];
    const before = await digest(capture(), field);
    const after = await digest(
      capture((dot) => [dot(30, 20), dot(41, 100)]),
      field,
    );
    expect(rowChange(before, await digest(capture()))).toEqual([]);
    expect(rowChange(before, after)).toEqual([
      { left: 0, top: 18, right: 90, bottom: 24 },
      { left: 41, top: 100, right: 42, bottom: 101 },
    ]);
    expect(readdirSync(tmp)).toEqual([]);
  });

  test('a capture that fails gives no checksums', async () => {
    const { tmp, digest } = realShell();
    expect(await digest(['echo', 'Capturing failed.'])).toBeUndefined();
    expect(readdirSync(tmp)).toEqual([]);
  });

  test('a hang-up leaves no picture on the device', async () => {
    const { root, tmp, children, capture, digest } = realShell();
    const go = join(root, 'go');
    const slow = `${capture().join(' ')}; while [ ! -e ${go} ]; do sleep 0.01; done`;
    const digesting = digest(['sh', '-c', slow]);
    await vi.waitFor(() => {
      expect(existsSync(join(tmp, readdirSync(tmp)[0], 'xaa'))).toBe(true);
    }, 10_000);
    children[0].kill('SIGHUP');
    writeFileSync(go, '');
    await digesting;
    expect(readdirSync(tmp)).toEqual([]);
  });
});
