// Android's own shell is the judge of what a line runs. Every program here only records its arguments.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { needs } from '#testing';
import { quoteArgs } from '@thumbwright/adb';
import { ShellAllowlist, splitCommand } from '@thumbwright/policy';

describe.skipIf(!needs.mksh)('under mksh', () => {
  let bin: string;
  let cwd: string;
  beforeAll(() => {
    [bin, cwd] = ['bin-', 'cwd-'].map((name) => mkdtempSync(join(tmpdir(), name)));
    const recorder = `#!/bin/sh\nprintf '%s\\0' "\${0##*/}" "$@" '<end>' >> '${bin}/record'\n`;
    for (const name of ['getprop', 'second'])
      writeFileSync(join(bin, name), recorder, { mode: 0o755 });
  });
  afterAll(() => [bin, cwd].forEach((folder) => rmSync(folder, { recursive: true })));

  /** The argv of each program that the line ran. */
  function run(line: string): string[][] {
    writeFileSync(join(bin, 'record'), '');
    spawnSync('mksh', ['-c', `PATH='${bin}'; set -f +o braceexpand\n${line}\nwait`], { cwd });
    const calls = readFileSync(join(bin, 'record'), 'utf8').split('<end>\0').slice(0, -1);
    return calls.map((call) => call.split('\0').slice(0, -1));
  }

  const SYNTAX = [
    ';',
    '&&',
    '||',
    '|',
    '&',
    '\n',
    '$(second)',
    '`second`',
    '${ second;}',
    '>',
    '<',
  ];
  const hostile = fc.constantFrom(...SYNTAX, 'second', ' second ', '>file', '$', '(', ')', '\r');
  const harmless = fc.constantFrom(' ', '\t', 'a', 'é', '=', '*', '!', '{a,b}', '\\', "'", '"');
  const text = fc.array(fc.oneof(hostile, harmless), { maxLength: 4 }).map((all) => all.join(''));
  const piece = fc.oneof(
    hostile,
    harmless,
    text.map((inner) => `'${inner}'`),
    text.map((inner) => `"${inner}"`),
    hostile.map((inner) => `\\${inner}`),
  );
  const command = fc.array(piece, { maxLength: 4 }).map((all) => `getprop ${all.join('')}`);
  const allowed = (line: string): boolean => {
    try {
      return Boolean(new ShellAllowlist().judge(line));
    } catch {
      return false;
    }
  };

  it('would see a second command, if one ran', () => {
    for (const line of ['getprop; second', 'getprop "$(second)"', 'getprop\nsecond']) {
      expect(run(line)).toContainEqual(['second']);
    }
  });

  it('runs one program for an allowed command, with the words that were checked', async () => {
    await fc.assert(
      fc.asyncProperty(command.filter(allowed), async (line) => {
        const { argv } = new ShellAllowlist().judge(line);
        expect(run(quoteArgs(argv))).toEqual([argv]);
        expect(readdirSync(cwd)).toEqual([]);
      }),
      { numRuns: 250 },
    );
  });

  it('splits an allowed command as the shell itself would', async () => {
    await fc.assert(
      fc.asyncProperty(command.filter(allowed), async (line) => {
        expect(run(line)).toEqual([splitCommand(line)]);
      }),
      { numRuns: 250 },
    );
  });
});
