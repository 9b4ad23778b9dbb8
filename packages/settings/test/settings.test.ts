import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { asError, formatError } from '@thumbwright/core';
import { loadSettings, settingsArgv, settingsHelp } from '@thumbwright/settings';
import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ALL_SETTINGS, FILE_SETTINGS } from '../src/table.ts';

let user: string;
let home: string;

beforeEach(() => {
  user = mkdtempSync(join(tmpdir(), 'thumbwright-settings-'));
  home = join(user, '.thumbwright');
  vi.stubEnv('HOME', user);
  vi.stubEnv('USERPROFILE', user);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(user, { recursive: true });
});

function put(name: string, content: string | Uint8Array) {
  const file = join(home, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

const load = (argv: string[] = [], env: NodeJS.ProcessEnv = {}) =>
  loadSettings({ argv, env }).settings;

function failure(argv: string[] = [], env: NodeJS.ProcessEnv = {}) {
  try {
    load(argv, env);
    return 'no error';
  } catch (error) {
    return formatError(asError(error));
  }
}

describe('precedence', () => {
  it('has defaults, and needs no files', () => {
    expect(load()).toStrictEqual({
      home,
      sourceFiles: [join(home, 'config.json'), join(home, '.env')],
      env: {},
      approval: 'human',
      approvalTimeoutMs: 300_000,
      readOnly: false,
      allowApps: [],
      testApps: [],
      allowApis: [],
      allowEnv: [],
      allowScripts: false,
      points: true,
      shellAllowlist: ['default'],
      allowUnlistedShell: false,
      backend: 'auto',
      simulator: false,
      simulatorApi: 35,
      simulatorLatency: 'none',
      profiles: [],
      structured: false,
      images: true,
      imageFormat: 'jpeg',
      imageQuality: 70,
      artifactsMaxMb: 200,
      tracesMaxMb: 50,
      traceScreens: false,
      consoleTimeoutMs: 8000,
      touchIdleMs: 120_000,
      idleTimeoutMs: 4000,
      callTimeoutMs: 44_000,
      logLevel: 'warn',
      templates: join(home, 'templates'),
      baselines: join(home, 'baselines'),
      ocr: 'auto',
      offline: false,
      heal: false,
      adbServers: [],
      leaseIdleMs: 300_000,
      host: '127.0.0.1',
      port: 7420,
      allowHosts: [],
      allowHubs: [],
      maxSessions: 100,
      maxRequests: 12_000,
      maxUploadMb: 1024,
      share: true,
      shareWaitMs: 15_000,
      sessionIdleMs: 1_800_000,
    });
  });

  it('rises from the config file through .env and the environment to flags', () => {
    put('config.json', '{"image_quality": 1}');
    expect(load().imageQuality).toBe(1);
    put('.env', 'THUMBWRIGHT_IMAGE_QUALITY=2');
    expect(load([], { THUMBWRIGHT_IMAGE_QUALITY: '' }).imageQuality).toBe(2);
    expect(load([], { THUMBWRIGHT_IMAGE_QUALITY: '3 ' }).imageQuality).toBe(3);
    expect(load(['--image-quality=4'], { THUMBWRIGHT_IMAGE_QUALITY: '3' }).imageQuality).toBe(4);
  });

  it('ranks the usual adb variables below ours and above the config file', () => {
    put('config.json', '{"device": "file", "adb": "file"}');
    const env = { ADB_DEVICE_SERIAL: 'c', ADB_PATH: 'adb-34' };
    expect(load([], env)).toMatchObject({ device: 'c', adb: 'adb-34' });
    expect(load([], { ...env, ANDROID_SERIAL: 'b' }).device).toBe('b');
    expect(load([], { ANDROID_SERIAL: 'b', THUMBWRIGHT_DEVICE: 'a' }).device).toBe('a');
  });

  it('lets HF_HUB_OFFLINE forbid downloads, and never allow them', () => {
    expect(load([], { HF_HUB_OFFLINE: 'ON ' }).offline).toBe(true);
    expect(load([], { HF_HUB_OFFLINE: '1', THUMBWRIGHT_OFFLINE: '0' }).offline).toBe(false);
    expect(load([], { HF_HUB_OFFLINE: 'None' }).offline).toBe(false);
    put('config.json', '{"offline": true}');
    expect(load([], { HF_HUB_OFFLINE: '0' }).offline).toBe(true);
  });

  it('lets recorded screens imply the simulator, until a higher source turns it off', () => {
    put('config.json', '{"simulator_screens": "shots"}');
    expect(load()).toMatchObject({ simulator: true, simulatorScreens: join(home, 'shots') });
    expect(load(['--no-simulator']).simulator).toBe(false);
    expect(load(['--no-simulator']).simulatorScreens).toBeUndefined();
  });

  it('does not look for a phone from ANDROID_SERIAL in the simulator', () => {
    expect(load(['--simulator'], { ANDROID_SERIAL: 'phone' }).device).toBeUndefined();
    expect(load(['--simulator', '--device', 'sim']).device).toBe('sim');
  });

  it('moves everything with THUMBWRIGHT_HOME', () => {
    put('other/.env', 'THUMBWRIGHT_CONFIG=mine.json');
    put('other/mine.json', '{"ocr": "off"}');
    expect(load([], { THUMBWRIGHT_HOME: '~/.thumbwright/other' })).toMatchObject({
      home: join(home, 'other'),
      templates: join(home, 'other', 'templates'),
      ocr: 'off',
    });
  });
});

describe('the config file', () => {
  const text = '{\r\n// mine\r\n"version": 1, "profiles": ["a", "b"], "templates": "é",\r\n}';

  it.each([
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('is read as %s, with paths relative to it', (_, bytes) => {
    expect(load(['--config', put('a/b.json', bytes)])).toMatchObject({
      profiles: ['a', 'b'],
      templates: join(home, 'a', 'é'),
    });
  });

  it('takes quoted numbers, ~, and null or nothing for a default', () => {
    put('config.json', '{"image_quality": "9", "ocr_models": "~/m", "ocr": null, "profiles": []}');
    expect(load()).toMatchObject({ imageQuality: 9, ocrModels: join(user, 'm'), ocr: 'auto' });
    put('config.json', '// nothing yet');
    expect(load().imageQuality).toBe(70);
  });

  it.each([
    ['"imageQuality": 1', /line 2 has the unknown key "imageQuality". Did you mean image_quality/],
    ['"image_quality": 0.8', /line 2 cannot be "0.8". Give a whole number from 1 to 100/],
    ['"image_format": "jpg"', /line 2 .* Did you mean jpeg\? Give one of jpeg, png, webp/],
    ['"templates": false', /line 2 cannot be "false"/],
    ['"profiles": [1]', /line 2 cannot be "\[1\]"/],
    ['"templates": "C:\\temp"', /line 2 .*double each backslash/],
    ['"templates": "C:\\Users"', /line 2 is not valid JSON .* Double each backslash/],
    ['"ocr": "off",\n"ocr": "auto"', /line 3 is set twice/],
    ['"ocr": "off"\n"images": true', /line 3 is not valid JSON \(comma expected\)/],
    ['"future": 1, "version": 2', /line 2 has version 2.* Upgrade/],
  ])('refuses %s', (line, expected) => {
    const file = put('config.json', `{\n${line}\n}`);
    expect(failure()).toMatch(expected);
    expect(failure()).toMatch(/^BAD_CONFIG: /);
    expect(failure()).toContain(file);
  });

  it.each(['--config', '--env-file'])('must exist when %s names it', (flag) => {
    expect(failure([flag, join(user, 'gone')])).toMatch(/^BAD_CONFIG: .*gone does not exist/);
  });

  it('gives a coded error or settings for any value', async () => {
    const key = fc.constantFrom('version', ...FILE_SETTINGS.flatMap((setting) => setting.keys));
    await fc.assert(
      fc.property(key, fc.jsonValue({ maxDepth: 1 }), (name, value) => {
        put('config.json', JSON.stringify({ [name]: value }));
        expect(failure()).toMatch(/^(no error|BAD_CONFIG)/);
      }),
    );
  });
});

describe('variables', () => {
  it('come from .env as people write it, below the real ones', () => {
    put('.env', '# c\r\nexport A = 1 # c\r\nB="C:\\new # dir" # c\r\nC=a#b=\r\nD= # c\r\nE=file');
    const real = { A: '', E: 'real' };
    expect(load([], real).env).toEqual({ A: '1', B: 'C:\\new # dir', C: 'a#b=', E: 'real' });
    expect(real).toEqual({ A: '', E: 'real' });
  });

  it('come from the working directory only when its file is named', () => {
    const file = put('project/.env', 'THUMBWRIGHT_TEMPLATES=t');
    vi.spyOn(process, 'cwd').mockReturnValue(dirname(file));
    expect(load().env).toEqual({});
    expect(load(['--env-file', '.env']).templates).toBe(join(home, 'project', 't'));
  });

  it.each(['KEY secret', 'KEY="secret', 'KEY=“secret”'])('refuse %s without quoting it', (line) => {
    const file = put('.env', `A=1\n${line}`);
    expect(failure()).toContain(`${file} line 2`);
    expect(failure()).not.toContain('secret');
  });

  it('are named in errors', () => {
    expect(failure([], { THUMBWRIGHT_IMAGES: 'maybe' })).toBe(
      'BAD_CONFIG: the variable THUMBWRIGHT_IMAGES cannot be "maybe". Give true or false.',
    );
    const file = put('.env', '\nTHUMBWRIGHT_SIMULATOR_API=29');
    expect(failure()).toContain(`THUMBWRIGHT_SIMULATOR_API in ${file} line 2 cannot be "29"`);
  });

  it('are refused when misspelt, and ignored when they belong to someone else', () => {
    expect(failure([], { THUMBWRIGHT_DEVCIE: 'a' })).toContain('Did you mean THUMBWRIGHT_DEVICE?');
    expect(failure([], { THUMBWRIGHT_PORT: '1', THUMBWRIGHT_HOST: 'a' })).toBe('no error');
  });

  it('answer to upper-case names on Windows', () => {
    vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    expect(load([], { Path: 'C:\\bin' }).env.PATH).toBe('C:\\bin');
  });
});

describe('flags', () => {
  const flags = {
    write: { type: 'boolean', short: 'w' },
    color: { type: 'boolean', default: true },
    arg: { type: 'string', multiple: true },
    size: { type: 'string', default: '80' },
  } as const;

  it("separate settings, a command's own flags and positionals", () => {
    const line =
      'tap --profile a,b -w --no-images --arg 1 --profile=b,c --arg -2 --no-color -- --ocr';
    const loaded = loadSettings({ argv: line.split(' '), env: {}, flags });
    expect(loaded.settings).toMatchObject({ profiles: ['a', 'b', 'c'], images: false });
    expect(loaded.flags).toEqual({ write: true, color: false, arg: ['1', '-2'], size: '80' });
    expect(loaded.positionals).toEqual(['tap', '--ocr']);
  });

  it.each([
    ['--simulater', 'there is no flag "--simulater". Did you mean --simulator?'],
    ['--no-image', 'Did you mean --no-images?'],
    ['--no-device', 'there is no flag'],
    ['--constructor', 'there is no flag'],
    ['--device', '--device needs a value'],
    ['--ocr --simulator', '--ocr needs a value. Give one of auto, tesseract, paddle, off'],
    ['--call-timeout-ms 45001', 'cannot be "45001". Give a whole number from 1 to 45000.'],
    ['--touch-idle-ms 2s', 'cannot be "2s"'],
    ['--no-images=true', 'takes no value'],
  ])('refuse %s', (line, expected) => {
    expect(failure(line.split(' '))).toMatch(/^BAD_ARGUMENT: /);
    expect(failure(line.split(' '))).toContain(expected);
  });

  it('are passed on with absolute paths and without the rest', () => {
    expect(settingsArgv(['init', '-w', '--config=c.json', '--no-images'], flags)).toEqual([
      '--no-images',
      '--config',
      resolve('c.json'),
    ]);
  });

  it('mean the same once passed on', async () => {
    const valued = fc.tuple(
      fc.constantFrom('--device=', '--adb=', '--profile=', '--simulator-screens='),
      fc.stringMatching(/^[a-z/~.-][a-z/,=-]{0,6}$/),
    );
    const flag = fc.oneof(
      valued.map((parts) => parts.join('')),
      fc.constantFrom('--simulator', '--no-simulator', '--images=0', '--ocr=OFF'),
    );
    await fc.assert(
      fc.property(fc.array(flag), (argv) => {
        expect(load(settingsArgv(argv))).toEqual(load(argv));
      }),
    );
  });
});

it.each(ALL_SETTINGS)('$name is in the help and the docs', (setting) => {
  const { keys, flags, only, default: fallback } = setting;
  const flag = `--${fallback === true ? 'no-' : ''}${flags[0]}`;
  expect(settingsHelp(only?.[0]).filter((line) => line.startsWith(`${flag} `))).toHaveLength(1);
  const docs = readFileSync(new URL('../../../docs/configuration.md', import.meta.url), 'utf8');
  const row = docs.split('\n').find((line) => line.startsWith('|') && line.includes(`\`${flag}\``));
  expect(row?.toLowerCase()).toContain(keys[0]);
  if (fallback !== undefined && typeof fallback !== 'object') {
    expect(row).toContain(`| \`${JSON.stringify(fallback).replaceAll('"', '')}\``);
  }
});
