import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, posix, sep, win32 } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { confineOnDevice, HostRoot } from '@thumbwright/policy';
import { isWithin, spellingFault } from '../src/host-path.ts';

const pathsOf = (starts: string[], names: string[], separators = ['/']): fc.Arbitrary<string> =>
  fc
    .tuple(
      fc.constantFrom(...starts),
      fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }),
      fc.constantFrom(...separators),
    )
    .map(([start, parts, separator]) => start + parts.join(separator));

describe.skipIf(process.platform === 'win32')('the host root', () => {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'thumbwright-root-')));
  const root = join(top, 'project');
  for (const folder of ['project/sub', 'project/own', 'project-old', '.']) {
    mkdirSync(join(top, folder), { recursive: true });
    writeFileSync(join(top, folder, 'file'), folder);
  }
  const LINKS = {
    out: top,
    sibling: '../project-old',
    leak: '../file',
    inner: 'sub',
    mine: 'own',
    broken: '../absent',
    loop: 'loop',
  };
  for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(root, name));
  symlinkSync(root, join(top, 'alias'));
  afterAll(() => rmSync(top, { recursive: true }));
  const host = new HostRoot(join(top, 'alias'), [join(root, 'own'), join(root, 'later.json')]);

  it('gives real paths for what lies inside', async () => {
    expect(await host.readable('inner/file')).toBe(join(root, 'sub/file'));
    expect(await host.readable(join(top, 'alias/sub/file'))).toBe(join(root, 'sub/file'));
    expect(await host.writable('new/..name/../a.txt')).toBe(join(root, 'new/a.txt'));
    await expect(host.readable('absent')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(host.readable('sub')).rejects.toThrow('not a file');
    await expect(host.writable('sub')).rejects.toThrow('not a file');
  });

  it.each([
    '../file',
    '../absent',
    '../project-old/file',
    'leak',
    'out/new',
    'broken',
    'broken/a',
    'mine/file',
    'OWN/approvals/a',
    'later.json',
    '~/a',
    'C:\\a',
    '..\\file',
    'a\0',
  ])('refuses %j', async (path) => {
    await expect(host.readable(path)).rejects.toMatchObject({ code: 'POLICY_DENIED' });
    await expect(host.writable(path)).rejects.toMatchObject({ code: 'POLICY_DENIED' });
  });

  it.each(['.mcp.json', '.git/hooks/pre-commit', 'sub/.env', 'opencode.json', 'node_modules/a.js'])(
    'never writes %s',
    (path) => expect(host.writable(path)).rejects.toThrow('never written'),
  );

  it.each([sep, homedir(), dirname(homedir())])('is never %s', (wide) =>
    expect(new HostRoot(wide).locate('a')).rejects.toThrow('too wide'),
  );

  it('lets no path read or write outside it', async () => {
    const names = [
      '..',
      '.',
      'file',
      'new',
      'sub',
      'own',
      'project',
      'project-old',
      ...Object.keys(LINKS),
    ];
    const passed = { readable: 0, writable: 0 };
    await fc.assert(
      fc.asyncProperty(pathsOf(['', `${root}/`, `${top}/`, root], names), async (given) => {
        for (const use of ['readable', 'writable'] as const) {
          const path = await host[use](given).catch(() => undefined);
          if (path === undefined) continue;
          passed[use]++;
          // The file system has the last word on where that leads.
          let made: string | undefined;
          if (use === 'writable') {
            if (path.includes(`${sep}file${sep}`)) continue;
            made = mkdirSync(dirname(path), { recursive: true });
            writeFileSync(path, '', { flag: 'a' });
          }
          const real = realpathSync(path);
          expect(real.startsWith(`${root}/`) && !real.startsWith(`${root}/own/`), real).toBe(true);
          if (made ?? !path.endsWith('/sub/file')) rmSync(made ?? path, { recursive: true });
        }
      }),
      { numRuns: 600, examples: [['inner/file']] },
    );
    expect(Math.min(passed.readable, passed.writable)).toBeGreaterThan(0);
  });
});

describe('on Windows', () => {
  const root = 'C:\\work\\project';
  const admits = (given: string): boolean =>
    !spellingFault(given, root, win32) && isWithin(root, win32.resolve(root, given), win32);

  it.each(['a\\b.txt', 'a/b.txt', 'c:\\WORK\\Project\\a', '.\\..a'])('takes %s', (path) =>
    expect(admits(path)).toBe(true),
  );
  it.each([
    'D:\\a',
    'C:a',
    '\\a',
    '..\\project-old\\a',
    '\\\\host\\share\\a',
    '\\\\?\\C:\\work\\project\\a',
    'a.txt:stream',
    'NUL',
    'a\\con.txt',
    'a.',
    '.. \\a',
  ])('refuses %s', (path) => expect(admits(path)).toBe(false));

  it('lets no spelling leave the root', async () => {
    const starts = ['', `${root}\\`, root, 'C:', 'D:\\', '\\', '\\\\', '\\\\.\\', '//?/C:/'];
    const names = ['..', '.', '...', '.. ', 'a', 'work', 'project', '-old', 'project-old', 'a:b'];
    await fc.assert(
      fc.asyncProperty(pathsOf(starts, names, ['/', '\\']).filter(admits), async (given) => {
        expect(win32.resolve(root, given)).toMatch(/^C:\\work\\project(\\[\w-]+)*$/);
      }),
      { numRuns: 500 },
    );
  });
});

describe('on the device', () => {
  it.each([
    '/sdcard',
    '/sdcard/a b',
    '/storage/emulated/10/a',
    '/storage/1A2B-3C4D/a',
    '/data/local/tmp/a',
  ])('takes %s', (path) => expect(confineOnDevice(path)).toBe(path));

  it.each([
    'a',
    'sdcard/a',
    '/sdcard2/a',
    '/sdcard/../sdcard/a',
    '/data/local/tmpx',
    '/data/data/a',
    '/sdcard/a\n',
    '/data/local/tmp/thumbwright-agent-1.jar',
    '/data/local/tmp/.//thumbwright-agent-1.jar',
    '/data/local/tmp/oat/arm64/a.odex',
  ])('refuses %j', (path) => expect(() => confineOnDevice(path)).toThrow());

  it('lets no path leave shared storage or the temporary folder', async () => {
    const starts = ['', '/', '/sdcard', '/sdcard/', '/data/local/tmp', '/data/local/tmp/'];
    const names = ['..', '.', '', 'a', 'data', 'sdcard', 'thumbwright-agent.jar', '..\\'];
    await fc.assert(
      fc.asyncProperty(pathsOf(starts, names), async (given) => {
        let path: string;
        try {
          path = confineOnDevice(given);
        } catch (error) {
          expect(error).toMatchObject({ code: 'POLICY_DENIED' });
          return;
        }
        expect(`${posix.resolve(path)}/`).toMatch(
          /^\/(sdcard\/|data\/local\/tmp\/(?!thumbwright))/,
        );
      }),
      { numRuns: 1000 },
    );
  });
});
