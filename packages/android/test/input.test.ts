import { execFileSync } from 'node:child_process';
import { quoteArgs } from '@thumbwright/adb';
import { ThumbwrightError } from '@thumbwright/core';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { corpusFile, corpusNames, needs } from '#testing';
import { scripted } from './scripted-device.ts';

const point = { x: 10, y: 20 };
const tap = { display: 0, from: point, to: point, durationMs: 0 };

describe.skipIf(!needs.corpus)('real input help', () => {
  const driverFor = (name: string) =>
    scripted({}, { help: corpusFile('shell/input-help', name).toString() });
  const basic = {
    sources:
      'dpad keyboard mouse touchpad gamepad touchnavigation joystick touchscreen stylus trackball',
    displays: true,
    cancel: false,
    longPress: true,
    doubleTap: false,
    keyDuration: false,
    combination: false,
    timedCombination: false,
  };
  const values = {
    'android10-event.txt': { ...basic, motion: 'event' },
    'android11-motionevent.txt': { ...basic, motion: 'motionevent' },
    'android15-scroll-keycombination.txt': {
      sources:
        'touchnavigation touchscreen joystick stylus touchpad gamepad dpad mouse keyboard trackball rotaryencoder',
      displays: true,
      motion: 'motionevent',
      cancel: true,
      longPress: true,
      doubleTap: true,
      keyDuration: true,
      combination: true,
      timedCombination: true,
    },
    'old-no-display-flag.txt': {
      ...basic,
      sources:
        'mouse keyboard joystick touchnavigation touchpad trackball stylus dpad gesture touchscreen gamepad',
      displays: false,
    },
  };

  test('every file parses to its values', async () => {
    expect(corpusNames('shell/input-help').sort()).toEqual(Object.keys(values));
    for (const [name, expected] of Object.entries(values)) {
      const { input } = await driverFor(name).driver.describe();
      expect({ ...input, sources: input.sources.join(' ') }).toEqual(expected);
    }
  });

  test('the old verb is used, and UP stands in for CANCEL', async () => {
    const { driver, lines } = driverFor('android10-event.txt');
    await driver.touch.send({ action: 'cancel', finger: 0, display: 2, point });
    expect(lines('input')).toEqual(['-d 2 event UP 10 20']);
  });

  test('with no -d, only display 0 takes input', async () => {
    const { driver, lines } = driverFor('old-no-display-flag.txt');
    const refused = { code: 'UNSUPPORTED', delivery: 'not_sent' };
    await expect(driver.touch.stroke?.({ ...tap, display: 2 })).rejects.toMatchObject(refused);
    await expect(driver.keys.type('a', 2)).rejects.toMatchObject(refused);
    await driver.keys.type('a', 0);
    expect(lines('input')).toEqual(['text a']);
    expect(driver.touch.fingers).toBe(0);
  });
});

test.each([
  ['Error: Invalid arguments for command: tap\nUsage: input [<source>]', 'not_sent'],
  ['Unknown command: tap', 'not_sent'],
  ['java.lang.NullPointerException: boom\n\tat a.B.c(B.java:1)', 'maybe_sent'],
])('%j is a failure despite exit 0', async (stderr, delivery) => {
  const { driver } = scripted({ 'input tap': { stderr } });
  await expect(driver.touch.stroke?.(tap)).rejects.toMatchObject({
    code: 'COMMAND_FAILED',
    delivery,
  });
});

test("MIUI's start-up noise is not a failure", async () => {
  const stderr = `java.io.FileNotFoundException: /data/system/theme_config/theme_compatibility.xml
\tat libcore.io.IoBridge.open(IoBridge.java:492)
Caused by: android.system.ErrnoException: open failed: ENOENT (No such file or directory)
\t... 9 more`;
  const { driver } = scripted({ 'input tap': { stderr } });
  await expect(driver.touch.stroke?.(tap)).resolves.toBeUndefined();
});

test('a swipe that is cancelled on Android 11 lifts its finger', async () => {
  const cancel = () => {
    throw new ThumbwrightError('CANCELLED', 'cancelled', 'Retry.', { delivery: 'maybe_sent' });
  };
  const { driver, lines } = scripted({ 'input swipe': cancel }, { api: 30 });
  const swipe = { ...tap, to: { x: 10, y: 900 }, durationMs: 5000 };
  await expect(driver.touch.stroke?.(swipe)).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(lines('input')).toEqual(['swipe 10 20 10 900 5000', 'motionevent UP 10 900']);
});

test('untypeable text names its character, and none of it is typed', async () => {
  const { driver, lines } = scripted({});
  await expect(driver.keys.type('fine until 😀', 0)).rejects.toMatchObject({
    code: 'UNTYPEABLE_TEXT',
    message: expect.stringContaining('"😀" (U+1F600)'),
  });
  expect(lines('input')).toEqual([]);
});

test('a failure after the first part may have typed something', async () => {
  const { driver } = scripted({ 'input -d 0 text b': { stderr: 'Error: no' } });
  await expect(driver.keys.type('b', 0)).rejects.toMatchObject({ delivery: 'not_sent' });
  await expect(driver.keys.type('a\nb', 0)).rejects.toMatchObject({ delivery: 'maybe_sent' });
});

test('erasing deletes forwards too when the text may span lines', async () => {
  const { driver, lines } = scripted({});
  await driver.keys.erase('ab', 0);
  await driver.keys.erase('\n', 0);
  expect(lines('input')).toEqual([
    '-d 0 keyevent KEYCODE_MOVE_END KEYCODE_DEL KEYCODE_DEL',
    '-d 0 keyevent KEYCODE_MOVE_END KEYCODE_DEL KEYCODE_FORWARD_DEL',
  ]);
});

test.skipIf(!needs.mksh)(
  "any printable ASCII survives Android's shell and its %s rule",
  async () => {
    const input = `input() {
    shift 2
    case $1:$#:$2 in
      text:2:*) print -rn -- "\${2//'%s'/ }" ;;
      keyevent:2:KEYCODE_ENTER) print ;;
      keyevent:2:KEYCODE_TAB) print -n '\\t' ;;
      *) exit 1 ;;
    esac
  }`;
    const awkward = fc.constantFrom(
      '%',
      's',
      '%s',
      ' ',
      '-',
      "'",
      '"',
      '\\',
      '$',
      '#',
      '~',
      '\n',
      '\t',
    );
    const printable = fc.integer({ min: 32, max: 126 }).map((code) => String.fromCharCode(code));
    const texts = fc.string({ unit: fc.oneof(awkward, printable), maxLength: 60, size: 'max' });
    const every = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        const { driver, calls } = scripted({});
        await driver.keys.type(text, 0);
        const script = [input, ...calls('input').map(quoteArgs)].join('\n');
        expect(execFileSync(needs.mksh!, ['-ec', script], { encoding: 'utf8' })).toBe(text);
      }),
      { examples: [[every.repeat(3)], ['-d 5'], ['100%s %% s'], [`${'a'.repeat(99)}%s`]] },
    );
  },
);
