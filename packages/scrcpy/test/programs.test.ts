import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findScrcpy, startMirror, type MirrorOptions } from '@thumbwright/scrcpy';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, isAlive, scratch, script } from './rig.ts';

/** Lays out files under a new folder. Those named scrcpy are programs of that version. */
function install(version: string, ...paths: string[]) {
  const root = realpathSync(scratch());
  const at = (path: string) => join(root, path);
  for (const path of paths) {
    mkdirSync(dirname(at(path)), { recursive: true });
    if (!/(^|\/)scrcpy$/.test(path)) writeFileSync(at(path), 'PK');
    else script(at(path), `echo "scrcpy ${version} <https://github.com/Genymobile/scrcpy>"`);
  }
  return at;
}

describe.skipIf(process.platform === 'win32')('findScrcpy', () => {
  test.each([
    ['a prefix', 'bin/scrcpy', 'share/scrcpy/scrcpy-server'],
    ['a portable folder', 'portable/scrcpy', 'portable/scrcpy-server'],
    ['Scoop', 'shims/scrcpy', 'apps/scrcpy/current/scrcpy-server'],
  ])('finds the server in %s', async (_name, program, server) => {
    const at = install('3.3.4', program, server);
    expect(await findScrcpy({ env: { PATH: dirname(at(program)) } })).toEqual({
      program: at(program),
      server: { path: at(server), version: '3.3.4' },
    });
  });

  test('follows a link into a Homebrew cellar', async () => {
    const at = install('4.1', 'Cellar/bin/scrcpy', 'Cellar/share/scrcpy/scrcpy-server', 'bin/x');
    symlinkSync(at('Cellar/bin/scrcpy'), at('bin/scrcpy'));
    expect((await findScrcpy({ env: { PATH: at('bin') } })).server).toEqual({
      path: at('Cellar/share/scrcpy/scrcpy-server'),
      version: '4.1',
    });
  });

  test.each(['', 'scrcpy', 'scrcpy-server'])(
    'takes the path of the folder plus "%s"',
    async (name) => {
      const at = install('2.4', 'scrcpy', 'scrcpy-server');
      expect(await findScrcpy({ path: at(name), env: {} })).toEqual({
        program: at('scrcpy'),
        server: { path: at('scrcpy-server'), version: '2.4' },
      });
    },
  );

  test("reads the newest download's version from its name", async () => {
    const at = install('', 'scrcpy-server-v3.9', 'scrcpy-server-v3.10.jar');
    expect((await findScrcpy({ path: at(''), env: {} })).server.version).toBe('3.10');
  });

  test("does not give SCRCPY_SERVER_PATH an unrelated program's version", async () => {
    const at = install('1.25', 'scrcpy', 'scrcpy-server', 'other/custom.jar');
    const env = { PATH: at(''), SCRCPY_SERVER_PATH: at('other/custom.jar') };
    expect((await findScrcpy({ env })).server).toEqual({ path: at('other/custom.jar') });
  });

  test.each(['1.25', '2.3.1', '5.0'])('refuses %s', async (version) => {
    const at = install(version, 'scrcpy', 'scrcpy-server');
    await expect(findScrcpy({ path: at(''), env: {} })).rejects.toMatchObject({
      code: 'SCRCPY_VERSION',
      hint: expect.stringContaining('2.4 to 4.x'),
    });
  });

  test('a wrong path does not fall back to the PATH', async () => {
    const at = install('4.1', 'scrcpy', 'scrcpy-server', 'a/b/scrcpy');
    const PATH = at('');
    for (const options of [
      { path: at('absent'), env: { PATH } },
      { path: at('a/b/scrcpy'), env: { PATH } },
      { env: { PATH, SCRCPY_SERVER_PATH: at('absent') } },
    ]) {
      await expect(findScrcpy(options)).rejects.toMatchObject({ code: 'SCRCPY_NOT_FOUND' });
    }
  });
});

describe.skipIf(process.platform === 'win32')('startMirror', () => {
  async function mirrorOf(body: string, more: Partial<MirrorOptions> = {}) {
    const mirror = await startMirror({
      program: script(join(scratch(), 'scrcpy'), body),
      serial: 'my phone',
      display: 2,
      address: { host: '127.0.0.1', port: 1234 },
      settleMs: 30_000,
      ...more,
    });
    onTestFinished(() => mirror.stop());
    return mirror;
  }
  const STAY = 'echo "INFO: Texture: 8x8"; exec sleep 600';

  test('runs on the same adb server until it is stopped', async () => {
    const log = join(scratch(), 'log');
    const mirror = await mirrorOf(
      `printf '%s\\n' "$ADB_SERVER_SOCKET" "$ADB" "$@" >${log}; ${STAY}`,
      {
        maxSize: 800,
        adbPath: '/sdk/adb',
      },
    );
    expect(readFileSync(log, 'utf8').split('\n')).toEqual(
      expect.arrayContaining([
        'tcp:127.0.0.1:1234',
        '/sdk/adb',
        '--serial=my phone',
        '--display-id=2',
        '--max-size=800',
      ]),
    );
    expect(isAlive(mirror.pid!)).toBe(true);
    await mirror.stop();
    expect(isAlive(mirror.pid!)).toBe(false);
    expect(await mirror.closed).toBeUndefined();
  });

  test('an early exit gives its message', async () => {
    const body = 'echo "ERROR: Could not initialize SDL video" >&2; echo bye >&2; exit 1';
    await expect(mirrorOf(body)).rejects.toMatchObject({
      code: 'MIRROR_FAILED',
      message: 'the scrcpy window ended (exit code 1): "ERROR: Could not initialize SDL video"',
    });
  });

  test('a program that is quiet counts as started, and its later death is reported', async () => {
    const mirror = await mirrorOf('exec sleep 600', { settleMs: 50 });
    process.kill(mirror.pid!, 'SIGKILL');
    expect(await mirror.closed).toMatchObject({ code: 'MIRROR_FAILED' });
  });

  test('a missing program is a coded error', async () => {
    const codeOf = (program?: string) => mirrorOf('', { program }).catch((error) => error.code);
    expect(await codeOf(undefined)).toBe('SCRCPY_NOT_FOUND');
    expect(await codeOf(join(scratch(), 'absent'))).toBe('MIRROR_FAILED');
  });

  test('a cancelled start closes the window', async () => {
    const log = join(scratch(), 'pid');
    const cancel = new AbortController();
    const outcome = mirrorOf(`echo $$ >${log}; exec sleep 600`, { signal: cancel.signal });
    await eventually(() => expect(readFileSync(log, 'utf8')).toMatch(/\d\n/));
    cancel.abort();
    await expect(outcome).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(isAlive(Number(readFileSync(log, 'utf8')))).toBe(false);
  });
});
