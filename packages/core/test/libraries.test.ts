import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import {
  decodeText,
  findIntended,
  findProgram,
  findSimilar,
  programFolders,
} from '@thumbwright/core';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';

describe('decoding', () => {
  test('valid UTF-8 is never read as anything else', async () => {
    const text = fc.string({ unit: 'binary' }).filter((each) => !/^\ufeff|^.?\0/s.test(each));
    await fc.assert(
      fc.property(text, (each) => decodeText(Buffer.from(each), 'windows-1252') === each),
    );
  });

  test('Windows-1252 keeps the characters that Latin-1 lacks', () => {
    const bytes = Buffer.of(0x80, 0x35, 0x92, 0x96, 0xe9);
    expect(decodeText(bytes, 'windows-1252')).toBe('€5’–é');
  });

  test('without a code page, a bad byte harms only itself', () => {
    expect(decodeText(Buffer.of(0xc3, 0xa9, 0xff, 0x61))).toBe('é\ufffda');
  });

  test.each(['A=1', 'é', 'a,你好'])('UTF-16 is read without a BOM: %s', (text) => {
    expect(decodeText(Buffer.from(text, 'utf16le'), 'windows-1252')).toBe(text);
    expect(decodeText(Buffer.from(text, 'utf16le').swap16(), 'windows-1252')).toBe(text);
  });
});

test.each([
  ['prot', 'port'],
  ['Log Levle', 'log_level'],
  ['lgo_levl', 'log_level'],
  ['port_7420_tcp', undefined],
  ['pt', undefined],
])('%s is taken for a typo of %s', (name, intended) => {
  expect(findIntended(name, ['host', 'port', 'log_level'])).toBe(intended);
});

test('similar names come best first', () => {
  const names = ['sign in with a key', 'settings', 'sign in', ''];
  expect(findSimilar('sign', names, (name) => [name])).toEqual(['sign in', 'sign in with a key']);
  expect(findSimilar('', names, (name) => [name])).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a program is an executable file in an absolute folder',
  () => {
    const root = mkdtempSync(join(tmpdir(), 'thumbwright-path-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [project, folder, plain, bin] = ['project', 'folder', 'plain', 'bin'].map((name) =>
      join(root, name),
    );
    for (const each of [project, join(folder, 'tool'), plain, bin])
      mkdirSync(each, { recursive: true });
    writeFileSync(join(project, 'tool'), '', { mode: 0o755 });
    writeFileSync(join(plain, 'tool'), '', { mode: 0o644 });
    writeFileSync(join(bin, 'tool'), '', { mode: 0o755 });
    const PATH = [relative('.', project), '', folder, plain, `"${bin}"`].join(delimiter);
    expect(findProgram('tool', programFolders({ PATH }))).toBe(join(bin, 'tool'));
  },
);
