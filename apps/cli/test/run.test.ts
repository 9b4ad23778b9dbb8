import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cropFrame, decodeImage, encodePng } from '@thumbwright/imaging';
import { expect, test } from 'vitest';
import { cli, CLI, NODE, rig, scratch } from '#harness';
import { csvProject } from '../../../test/suites.ts';

const SLOW = { timeout: 180_000 };
const QUICK = ['--screenshots', 'none'];
const LAUNCH = 'Launch App,dev.thumbwright.demo';
const report = (folder, name) => readFileSync(join(folder, 'execution_output', name), 'utf8');

/** Runs one case on a screen of the demo app. It has to pass. */
async function passes(screen, steps, { device = {}, backend = 'agent', ...more } = {}) {
  const { env, phone } = await rig({ backend, devices: [device] });
  phone.open(screen);
  const folder = csvProject({ Case: steps }, more);
  const { code, stdout } = await cli(['run', folder, '--json', ...QUICK], env);
  const { data, text } = JSON.parse(stdout);
  expect(code, text).toBe(0);
  return { phone, folder, steps: data.cases[0].steps };
}

test('a suite signs in, reports each step, and writes its secrets nowhere', SLOW, async () => {
  const { env, phone, home } = await rig();
  const folder = csvProject(
    {
      'Suite Setup': [LAUNCH],
      'Sign <in>': [
        'Enter Text,${email},@:ada@example.com',
        'Capture Pagesource',
        'Capture Screenshot',
        'Get Text,${email},variable=typed',
        'Enter Text,Password,${password}',
        'Press Checkbox,remember me',
        'Press Element,Sign in',
        'Validate Element,Long list|//android.widget.TextView[@text="Home"]',
      ],
      Wrong: ['Assert Equality,${typed},someone else'],
      'Suite Teardown': ['Close And Terminate App'],
    },
    { elements: ['email,id:old_name,//android.widget.EditText[1]', 'password,@:ENV:PW'] },
  );
  const flags = ['--log-level', 'trace'];
  const { code, stdout, stderr } = await cli(['run', folder, ...flags], {
    ...env,
    PW: 'h<u>nter"2',
  });
  expect(stdout).toMatch(/^SUITE_FAILED: 1 passed, 1 failed/);
  expect(stdout).toContain('modules.csv:11: EXPECT_FAILED: "***" is not "someone else"');
  expect(stderr).toContain('[1/2] passed "Sign <in>"');
  expect(code).toBe(1);
  expect(phone.commands).toContainEqual(expect.arrayContaining(['force-stop']));

  const [junit, html] = [report(folder, 'junit.xml'), report(folder, 'report.html')];
  expect(junit).toContain('tests="2" failures="1"');
  expect(junit).toContain('name="Sign &#60;in&#62;"');
  expect(html).toContain('xpath=//android.widget.EditText[1]');
  expect(html.match(/aria-label="After the step/g)).toHaveLength(10);
  const [, typed] = /Enter Text \$\{email\}[^]*?data:image\/jpeg;base64,([^"]+)/.exec(html);
  // The field that shows a secret is one flat colour.
  const { data, width, height } = await decodeImage(Buffer.from(typed, 'base64'));
  const line = Math.round((448 / 2400) * height) * width;
  const reds = Array.from({ length: width / 2 }, (_, x) => data[(line + 30 + x) * 4]);
  expect(Math.max(...reds) - Math.min(...reds)).toBeLessThan(10);

  const written = [home, join(folder, 'execution_output')].flatMap((root) =>
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8')),
  );
  expect(written.some((text) => text.includes('<hierarchy>'))).toBe(true);
  for (const text of [stdout, stderr, ...written]) {
    expect(text.replace(/base64,[^"]+/g, '')).not.toMatch(/ada@example|nter\W{1,6}2/);
  }
});

test('an index or an area picks among matches, and a part of a word picks none', SLOW, async () => {
  const { phone, steps } = await passes('identical-rows', [
    'Press Element,Delete,index=0',
    'Press Element,id:delete,index=2',
    'Press Element,Remove,aoi_y=33,aoi_height=7',
    'Detect And Press,Remov,0',
  ]);
  expect(phone.demo).toMatchObject({ untitled: [2, 3, 5], named: ['Alpha', 'Gamma'] });
  expect(steps[3].notes).toContain('it did not appear, so nothing was pressed');
});

test('keywords press, type, swipe and read', SLOW, async () => {
  const { phone, steps } = await passes('controls', [
    'Is Element,Locked,disabled,1',
    'Is Element,allo,invisible,0',
    'Assert Presence,contains=Volume,0',
    'Assert Visibility,Nowhere,0,fail=false',
    'Swipe Seekbar To Right Android,id:volume',
    'Validate Screen,Volume: 99|Volume: 100,2',
    'Enter Number,Code,007',
    'Enter Text Direct,8',
    'Get Text,id:code,variable=code',
    'Assert Equality,${code},0078',
    'Clear Element Text,id:code',
    'Press Element,Allow',
    'Press Key,hide_keyboard',
    'Press By Percentage,50,22.5',
    'Wait For,Airplane mode,checked',
    'Press By Coordinates,540,540',
    'Press Element,contains=Volume,offset_y=260',
    'Tap,Touch pad,hold_ms=900',
    'Get Text,id:gesture',
    'Get App Version,dev.thumbwright.demo',
    'Get Interactive Elements,inputs',
    'Press Keycode,96',
    'Press Element,Warmer,display=2',
  ]);
  expect(phone.demo).toMatchObject({
    airplaneMode: true,
    code: '',
    lastKey: expect.stringContaining('BUTTON_A'),
  });
  expect(phone.panel.temperature).toBe(21);
  const outputs = steps.flatMap(({ output }) => output ?? []);
  expect(outputs).toEqual([
    '0078',
    expect.stringMatching(/long/i),
    expect.stringMatching(/^\d/),
    'slider "Volume"\nfield "Code"',
  ]);
});

test('keywords scroll, and stop at the end of a list', SLOW, async () => {
  const { phone } = await passes(
    'long-list',
    [
      'Scroll,down',
      'Is Element,Item 1,invisible,0',
      'Swipe Until Element Appears,text=Item 1,down',
      'Swipe By Percentage,50,80,up,40',
      'Is Element,Item 1,invisible,0',
      'Swipe,540,400,down,5000',
      'Condition,!Look above,Look below',
      'Press Element,Item 30',
    ],
    {
      modules: {
        'Look above': ['Scroll Until Element Appears,Item 30,up'],
        'Look below': ['Scroll Until Element Appears,Item 30,down'],
      },
    },
  );
  expect(phone.demo.screen).toBe('details');
});

test('a game is played by picture, drawn text, held touches and gestures', SLOW, async () => {
  const { phone: model } = await rig();
  model.open('game');
  const { stdout } = await model.shell('screencap -p');
  const arena = await encodePng(
    cropFrame(await decodeImage(Buffer.from(stdout)), model.game.bounds.arena),
  );
  await model.shell(
    `input swipe ${centre(model.game.bounds.arena)} ${centre(model.game.bounds.arena)} 100`,
  );
  const [move, fire] = [model.game.bounds.move, model.game.bounds.fire].map(
    (box) => `"target:px:${centre(box).replace(' ', ',')}"`,
  );
  const { phone } = await passes(
    'game',
    [
      'Assert Presence,text_only:Play',
      'Press Element,arena.png',
      'Pinch,2',
      'Rotate,90',
      'Gamepad,A',
      `Touch Down,${fire},finger=2`,
      'Sleep,0.1',
      'Touch Up,2',
      `Touch Down,${move}`,
    ],
    { files: { 'test_data/input_templates/arena.png': arena } },
  );
  expect(phone.game.shots).toBeGreaterThanOrEqual(2);
  expect(phone.game.zoom).toBeGreaterThan(1.5);
  expect(phone.game.angle).toBeGreaterThan(60);
  expect(phone.fingerDown).toBe(false);
});

const centre = ({ left, top, right, bottom }) => `${(left + right) >> 1} ${(top + bottom) >> 1}`;

test('an error definition, a crash and a missed assertion each fail a case', SLOW, async () => {
  const { env } = await rig();
  const folder = csvProject(
    {
      Setup: [LAUNCH],
      Refused: ['Press Element,Sign in'],
      Absent: ['Validate Screen,Goodbye,0'],
      Crash: [
        'Enter Text,Email,a@b',
        'Enter Text,Password,x',
        'Enter Text,Password,<enter>',
        'Press Element,Crash',
      ],
    },
    {
      files: {
        'errors.csv':
          'error_code,match_string,description,severity\nE1,WRONG EMAIL,Refused,high\nE2,or password,,\n',
      },
    },
  );
  const { code, stdout } = await cli(['run', folder, '--screenshots', 'failures'], env);
  expect(stdout).toContain('0 passed, 3 failed');
  expect(stdout).toContain('"text=Goodbye" did not appear');
  expect(stdout).toContain('dev.thumbwright.demo crashed');
  expect(code).toBe(1);
  expect(report(folder, 'junit.xml')).toMatch(
    /<failure [^>]*>[^<]*E1 \(high\): .*Refused\nE2 \(error\): [^<]*<\/failure>\n *<system-out>/,
  );
  expect(report(folder, 'report.html').match(/<figcaption>After/g)).toHaveLength(3);
});

test('cases are spread over devices, each with its own suite setup', SLOW, async () => {
  const { env, phones } = await rig({ devices: [{}, {}] });
  const step = ['Press Element,Warmer,display=2'];
  const folder = csvProject({
    'Suite Setup': ['Press Checkbox,Remember me'],
    A: step,
    B: step,
    C: step,
    D: step,
  });
  const several = await cli(['run', folder], env);
  expect(several.stdout).toMatch(/^SEVERAL_DEVICES/);
  expect(several.code).toBe(3);
  expect(report(folder, 'junit.xml')).toContain('failures="1" errors="0" skipped="4"');

  const { code, stdout } = await cli(['run', folder, '--devices', 'all', ...QUICK], env);
  expect(code, stdout).toBe(0);
  const [first, second] = phones.map(({ panel }) => panel.temperature - 20);
  expect(first + second).toBe(4);
  expect(Math.min(first, second)).toBeGreaterThan(0);
  expect(phones.map(({ demo }) => demo.remember)).toEqual([true, true]);
});

test('a dry run and a faulty suite touch no device', async () => {
  const { env, phone } = await rig();
  const sound = csvProject({ A: [LAUNCH], B: [LAUNCH] });
  const dry = await cli(['run', sound, '--dry-run', '--exclude', 'b'], env);
  expect(dry).toMatchObject({ code: 0, stdout: expect.stringContaining('1 case checked') });
  expect(existsSync(join(sound, 'execution_output'))).toBe(false);

  const unsound = csvProject({ A: [LAUNCH, 'Pres Element,OK'] });
  const faulty = await cli(['run', unsound], env);
  expect(report(unsound, 'junit.xml')).toMatch(/failures="1"[^]*Pres Element/);
  expect(faulty.stdout).toMatch(/modules.csv:3: .*"Pres Element". Did you mean Press Element\?/);
  expect(faulty.code).toBe(2);
  const unwritable = await cli(['run', sound, '--out', join(sound, 'modules.csv')], env);
  expect(unwritable).toMatchObject({ code: 3, stdout: expect.stringMatching(/^STORAGE_FAILED/) });
  expect(phone.commands).toEqual([]);
});

test('an interrupted run lifts its fingers and writes its reports', SLOW, async () => {
  const { env, phone } = await rig();
  const out = scratch();
  const folder = csvProject({
    A: ['Sleep,0'],
    B: ['Touch Down,Welcome', 'Sleep,600'],
    C: ['Sleep,0'],
  });
  const child = spawn(NODE, [CLI, 'run', folder, '--out', out, ...QUICK], { env, stdio: 'ignore' });
  const ended = once(child, 'exit');
  await expect.poll(() => phone.fingerDown, { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  expect((await ended)[0]).toBe(130);
  expect(phone.fingerDown).toBe(false);
  expect(readFileSync(join(out, 'junit.xml'), 'utf8')).toContain(
    'tests="3" failures="1" errors="0" skipped="1"',
  );
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('interrupted: 1 passed');
});
