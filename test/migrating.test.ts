// Runs each call of docs/migrating.md, in the order of the page.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildApk, writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';
import { needs } from '#testing';
import { completion, send, serve as provider, variablesFor } from '../packages/vision/test/mock.ts';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const page = read('../docs/migrating.md');
const sections = page.split(/^## /m).slice(1);

/** The cells of the second column, in the tables whose header starts so. */
function cellsUnder(text, header) {
  const tables = text.match(/^\|.*(\n\|.*)+/gm).filter((table) => header.test(table));
  return tables.flatMap((table) => table.split('\n').slice(2)).map((row) => row.split('|')[2]);
}

function canRun(tool, args) {
  if (/mirror/.test(tool)) return process.platform !== 'win32';
  if (tool === 'record_screen') return needs.ffmpeg;
  return args.driver || args.keyword === 'execute_script' ? needs.chromium : true;
}

async function everything() {
  const folder = dirname(await writeScrcpyServer(scratch(), '4.1'));
  const window = '#!/bin/sh\n[ "$1" = --version ] && echo "scrcpy 4.1" && exit\nexec sleep 600\n';
  writeFileSync(join(folder, 'scrcpy'), window, { mode: 0o755 });
  writeFileSync(join(folder, 'app.apk'), buildApk({ packageName: 'com.example.app' }));
  writeFileSync(join(folder, 'flow.yaml'), 'appId: dev.thumbwright.demo\n---\n- tapOn: Email\n');
  const mock = await provider(send(completion('yes')));
  const flags = '--profile all --structured --approval auto --allow-scripts --ocr off'.split(' ');
  return serve({
    backend: 'auto',
    flags: [...flags, '--scrcpy', folder, '--host-root', folder],
    env: {
      PATH: process.env.PATH,
      ...variablesFor(mock),
    },
  });
}

test.each(sections.map((text) => [text.split('\n')[0], text]))(
  'each tool of %s has a call that works',
  { timeout: 180_000 },
  async (_name, text) => {
    const { call, phone } = await everything();
    const cells = cellsUnder(text, /^\| Its tool/);
    expect(cells.length).toBeGreaterThan(3);
    for (const cell of cells) {
      const [, tool, json] = /`(\w+) (\{.*?\})`/.exec(cell);
      const args = JSON.parse(json);
      if (!canRun(tool, args)) continue;
      if (!phone.fingerDown) phone.open('sign-in');
      const reply = await call(tool, args);
      expect.soft(reply.isError, `${cell}\n${reply.text}`).toBeUndefined();
      const keys = JSON.stringify(reply.structuredContent ?? {}).match(/[{,]"\w+":/g) ?? [];
      expect.soft(keys.filter((key) => /[a-z][A-Z]/.test(key))).toEqual([]);
    }
  },
);

test('each flag and variable that the page sends people to exists', () => {
  const surface = read('surface.txt').split(/\s+/);
  const named = cellsUnder(page, /^\| Its (setting|command)/)
    .join(' ')
    .match(/--[a-z-]+|THUMBWRIGHT_\w+/g);
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((name) => !surface.includes(name))).toEqual([]);
});
