// What people and models write, and the files that they bring.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createInflateRaw } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseTarget } from '@thumbwright/core';
import { Ledger } from '@thumbwright/ledger';
import { loadSettings } from '@thumbwright/settings';
import { buildApk, SimulatedDevice } from '@thumbwright/simulator';
import { loadProject, openHost } from '@thumbwright/suite';
import { findElements, parseDump, readTree } from '@thumbwright/ui-tree';
import { scratch } from '#harness';
import { readApks } from '../../packages/android/src/apps/apk.ts';
import { rootAttributes } from '../../packages/android/src/apps/binary-xml.ts';
import { splitCommand } from '../../packages/policy/src/shell/split.ts';
import { parseExpression } from '../../packages/suite/src/flow/expression.ts';
import { fuzz, UNTIMED } from './fuzz.ts';

/** Hands each input over as a file. */
function asFile(name: string, read: (path: string, folder: string) => unknown) {
  const folder = scratch();
  return (bytes: Buffer) => {
    writeFileSync(join(folder, name), bytes);
    return read(join(folder, name), folder);
  };
}

test('targets', UNTIMED, async () => {
  const dump = 'uiautomator dump /sdcard/a.xml > /dev/null; cat /sdcard/a.xml';
  const tree = readTree(parseDump((await new SimulatedDevice().shell(dump)).stdout));
  const samples = [
    'e12',
    'Sign in',
    'text=Sign in',
    'contains=sign',
    '#email',
    'image=play.png',
    'f3:210,400',
    'px:540,1200',
    '50%,80%',
    'e5@70%,50%',
    'f3:10,20..90,100',
    'display=2 >> e7 >> Delete',
    'xpath=//node[@text="Welcome" and position()<3]/..',
    'xpath=//android.widget.Button[contains(@text, "in")][1]',
  ];
  await fuzz(samples, (bytes) => {
    const target = parseTarget(bytes.toString());
    const path = target.kind === 'element' ? target.path : [];
    const queries = path.filter(({ kind }) => ['text', 'contains', 'id', 'xpath'].includes(kind));
    return queries.map((query) => findElements(tree, query));
  });
});

test('shell commands', UNTIMED, () =>
  fuzz([`am start -d 'demo://details/7' -n "a.b/.C" --es key a\\ b`], (bytes) =>
    splitCommand(bytes.toString()),
  ),
);

const APK = buildApk({ packageName: 'com.example.app', permissions: ['a.b.C'] });

test('APK files', UNTIMED, () =>
  fuzz(
    [APK],
    asFile('a.apk', (path) => readApks([path])),
  ),
);

test('compiled manifests', UNTIMED, async () => {
  const start = APK.indexOf('AndroidManifest.xml') + 'AndroidManifest.xml'.length;
  const manifest = await buffer(createInflateRaw().end(APK.subarray(start)));
  expect(rootAttributes(manifest).get('package')).toBe('com.example.app');
  // `readApks` gives whatever this throws its code, so only a hang is sought here.
  await fuzz([manifest], (bytes) => {
    try {
      rootAttributes(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(Error);
    }
  });
});

test('ledger rows', UNTIMED, async () => {
  const path = join(scratch(), 'ledger.jsonl');
  const ledger = new Ledger({ path });
  const call = { provider: 'p', model: 'm', question: 'q', estimateUsd: 0.01 };
  await (await ledger.reserve(call)).settle({ costUsd: 0.02 });
  await ledger.reserve(call);
  await fuzz(
    [readFileSync(path)],
    asFile('ledger.jsonl', (changed) => new Ledger({ path: changed }).report()),
  );
});

test.for([
  [
    'config.json',
    '{\n  // A comment\n  "version":1,"log_level":"info","backend":"adb","profile":["game"],"templates":"./t",\n}',
  ],
  [
    '.env',
    '# A comment\nexport THUMBWRIGHT_BACKEND="adb"\nTHUMBWRIGHT_PROFILE=game,apps # more\nANDROID_SERIAL=a\n',
  ],
])('settings in %s', UNTIMED, ([name, sample]) =>
  fuzz(
    [sample],
    asFile(name, (_, home) => loadSettings({ argv: [], env: { THUMBWRIGHT_HOME: home } })),
  ),
);

test.for([
  ['cases.csv', 'Title\ntest_case;test_step\nA;"Sign ""in"""\n\nB; Open \n'],
  [
    'suite.yaml',
    'Test Cases:\n  - A: [Open]\nModules:\n  Open:\n    - Enter Text ${a} "b c"\nElements:\n  a: &a [x, y]\n  b: *a\napi: {collections: {c: {apis: {d: {request: {timeout: 3}}}}}}\n',
  ],
])('a suite in %s', UNTIMED, ([name, sample]) =>
  fuzz(
    [sample],
    asFile(name, (_, folder) => loadProject(folder, openHost({}))),
  ),
);

test('expressions', UNTIMED, () =>
  fuzz(["-${n} ** 2 // 3 if len('a\\'b') in [1, 3] and not 1 < 2 <= 1 else 'x' + ${n}"], (bytes) =>
    parseExpression(String(bytes))({ variable: () => '7' }),
  ),
);
