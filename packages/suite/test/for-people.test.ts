import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { marksOf } from '../src/report/element-lines.ts';
import { forPeople } from '../src/report/for-people.ts';
import { hintForPeople } from '../src/report/hints.ts';

const PACKAGES = fileURLToPath(new URL('../..', import.meta.url));
const AGENT_TALK =
  /\bobserve\b|\brefs?\b|\bnth\b|take a (new )?screenshot|timeout_ms|update=true|with until|\b(list_(devices|apps)|type_text|press_key|wait_for|launch_app|read_logs|record_frames|save_template|inspect_(app|device)|get_crashes|start_session)\b/i;

test('no hint of the layers under a step tells a person to use a tool or a ref', () => {
  const layers = [
    'core',
    'adb',
    'ui-tree',
    'device',
    'android',
    'browser',
    'playwright',
    'webdriver',
    'vision',
    'ledger',
  ];
  const hints = layers
    .flatMap((name) =>
      readdirSync(join(PACKAGES, name, 'src'), { recursive: true, withFileTypes: true }),
    )
    .filter((each) => each.name.endsWith('.ts'))
    .map((each) => readFileSync(join(each.parentPath, each.name), 'utf8'))
    .flatMap((source) =>
      [...source.matchAll(/(['`])([A-Z][^'`\n]+\.)\1/g)].map(([, , hint]) => hint),
    )
    .filter((hint) => AGENT_TALK.test(hint));
  expect(hints.length).toBeGreaterThan(50);
  for (const inFlow of [false, true]) {
    const reworded = hints.map((hint) => hintForPeople({ code: 'NOT_FOUND', hint }, inFlow));
    expect(reworded.filter((hint) => AGENT_TALK.test(hint) || !/^[A-Z].*\.$/.test(hint))).toEqual(
      [],
    );
  }
});

test('a hint keeps what a person can use, whatever its wording', () => {
  const hintOf = (code, hint) => hintForPeople({ code, hint }, false);
  expect(hintOf('COMMAND_FAILED', 'Unplug it, or use read_logs. Observe next.')).toBe('Unplug it.');
  expect(hintOf('AMBIGUOUS_TARGET', 'Pick a ref.')).toBe('Choose one with index=.');
  expect(hintOf('TIMEOUT', 'Check the screen, or raise timeout_ms.')).toBe(
    'Check the screen, or allow more time.',
  );
  expect(hintOf('TIMEOUT', 'Close "observe" first.')).toBe('Close "observe" first.');
});

const reworded = (error, more = {}) =>
  forPeople({ cases: [{ steps: [], retried: [], error: { details: [], ...error }, ...more }] })
    .cases[0].error;

test('refs are left out, and text from the screen or the suite stays', () => {
  const covered = {
    code: 'COVERED',
    message: 'e7 button "Knight to e4 now" is under the keyboard',
    hint: 'Use press_key hide_keyboard first.',
    details: ['… 3 more: observe with find lists them'],
  };
  expect(reworded(covered)).toMatchObject({
    message: 'button "Knight to e4 now" is under the keyboard',
    hint: 'Hide the keyboard first, or close what covers it.',
    details: ['… 3 more'],
  });
  expect(reworded(covered, { file: 'a.yaml' }).hint).toBe(
    'Use hideKeyboard first, or close what covers it.',
  );
  const own = { code: 'UNKNOWN_TOOL', message: 'e2 is no tool', hint: 'Did you mean observe?' };
  expect(reworded(own)).toMatchObject(own);
});

test('the elements that a failure names are marked, but not those that a label names', async () => {
  const bounds = { left: 1, top: 2, right: 3, bottom: 4 };
  const read = async () => [
    { ref: 'e7', bounds },
    { ref: 'e4', bounds: { ...bounds, top: 0 } },
  ];
  const marks = (code, message, ...details) => marksOf({ code, message, details }, read);
  expect(await marks('COVERED', 'e7 button "Pay" is under the keyboard')).toEqual([
    { kind: 'target', bounds, label: 'button "Pay" is under the keyboard' },
  ]);
  expect(
    await marks(
      'AMBIGUOUS_TARGET',
      '"to e4 now" matches 2',
      'index=0 button "px:9,9..9,9" px:1,2..3,4',
    ),
  ).toEqual([{ kind: 'target', bounds, label: 'index=0 button "px:9,9..9,9"' }]);
  expect(await marks('API_FAILED', 'e7 failed')).toEqual([]);
});
