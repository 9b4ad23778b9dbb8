import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTokens } from '@thumbwright/http';
import { expect, test } from 'vitest';
import { scratch } from '#harness';

const TOKEN = 'a//long/*secret*/,]';

function read(content: string | Buffer) {
  const file = join(scratch(), 'tokens.json');
  writeFileSync(file, content);
  return readTokens(file);
}

test.each(['utf8', 'utf16le'] as const)('takes comments and trailing commas, in %s', (encoding) => {
  const text = `\ufeff// The team\r\n[{ "name": "ci", /* old */ "token": "${TOKEN}", "devices": ["a",], },]`;
  expect(read(Buffer.from(text, encoding))).toEqual([
    { name: 'ci', token: TOKEN, operator: false, devices: ['a'] },
  ]);
});

test.each([
  [`[{ "name": "ci",\n"token": hunter2hunter2hunter2 }]`, /line 2 is not valid JSON \([a-z ]+\)$/],
  [`[{ "token": "${TOKEN}", "operator": false,\n"operator": true }]`, /line 2 sets a key twice$/],
  ['// Nobody yet', /is not a list of tokens$/],
])('refuses %j without quoting it', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
