// What the console, JUnit and the page say of a failure's cause, and to whom.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, rig } from '#harness';
import { DEMO, flow, flowServer, readFiles, writeFiles } from '../../../test/flows.ts';
import { button, column, showOwnScreen } from '../../../test/own-app.ts';
import { csvProject } from '../../../test/suites.ts';

const SLOW = { timeout: 120_000 };
const STACK =
  /IllegalStateException: Crash requested.*\n +at MainActivity.onCrashClicked\(MainActivity.kt:42\)/;
const FOR_AGENTS = /get_crashes|\bobserve\b|\be\d+ (button|text|field)\b/i;
const partOf = (junit, tag) => new RegExp(`<${tag}[^>]*>([^<]*)`).exec(junit)[1];

test('a crash in a suite comes with its stack, its log and the steps not run', SLOW, async () => {
  const { env } = await rig();
  const folder = csvProject(
    { Pay: [`Launch App,${DEMO}`, 'Execute Module,Inner', 'Press Element,Last'] },
    {
      modules: {
        Inner: [
          'Enter Text,Email,@:ada@example.com',
          'Enter Text,Password,hunter22',
          'Press Element,Sign in',
          'Press Element,Crash',
          'Press Element,Next',
        ],
      },
    },
  );
  const { stdout } = await cli(['run', folder, '--screenshots', 'none'], env);
  const read = (name) => readFileSync(join(folder, 'execution_output', name), 'utf8');
  const [junit, html] = [read('junit.xml'), read('report.html')];
  for (const said of [stdout, partOf(junit, 'failure')]) {
    expect(said).toMatch(STACK);
    expect(said).toMatch(
      /2 steps did not run:\s+modules.csv:9: Press Element Next\s+modules.csv:4: Press Element Last/,
    );
  }
  for (const log of [partOf(junit, 'system-err'), html])
    expect(log).toMatch(/Signed in as \*\*\*[^]*FATAL EXCEPTION[^]*View.performClick/);
  expect(html).toMatch(/<h3>Stack<.*IllegalStateException/);
  expect(stdout + junit + html).not.toMatch(FOR_AGENTS);
  expect(stdout + junit + html).not.toMatch(/ada@example|hunter22/);
});

test("an agent keeps its hints, and a flow's reports speak to a person", SLOW, async () => {
  const { run, phone } = await flowServer();
  phone.open('home');
  const crash = await run(`
- runFlow:
    optional: true
    commands: [{ assertTrue: '\${false}' }, hideKeyboard]
- tapOn: Crash
- inputText: hunter22`);
  expect(crash.text).toContain('See get_crashes.');
  expect(crash.text).toMatch(STACK);
  // What a forgiven failure left out is not the crash's doing.
  expect(crash.cases[0].not_run.map(({ text }) => text)).toEqual(['inputText: ***']);
  expect(partOf(crash.report('junit.xml'), 'system-err')).toContain('FATAL EXCEPTION');
  expect(crash.report('junit.xml') + crash.report('report.html')).not.toMatch(FOR_AGENTS);

  phone.faults.crashOnStart = 1;
  const yaml = `Test Cases:\n  Start: [Start]\nModules:\n  Start:\n    - Launch App ${DEMO}\n`;
  const start = await run({ 'suite.yaml': yaml });
  expect(partOf(start.report('junit.xml'), 'failure')).toMatch(
    /crashed as it started.*\n.*Exception/,
  );
  // The log is of this case alone.
  expect(partOf(start.report('junit.xml'), 'system-err').match(/FATAL EXCEPTION/g)).toHaveLength(1);
});

test('what an app logs stays text, and loses its credentials', SLOW, async () => {
  const { env, phone } = await rig();
  const app = DEMO;
  function call() {
    phone.log({ app, tag: 'Http', message: 'Authorization: Bearer first-secret' });
    phone.log({ app, tag: 'Http', message: '<script>]]> {"password":"second-secret"}' });
    const thrown = 'Unhandled Exception: refused Login(password: third-secret)';
    const message = `[ERROR:flutter/runtime/dart_vm_initializer.cc(41)] ${thrown}`;
    phone.log({ app, tag: 'flutter', level: 'E', message });
  }
  phone.open('sign-in');
  phone.phone.log.followers.add(({ message }) => message === 'Password reset requested' && call());
  const folder = writeFiles({ 'call.yaml': flow('- tapOn: Forgot password') });
  const flags = ['--screenshots', 'none', '--retries', '1'];
  const { stdout } = await cli(['run', folder, ...flags], env);
  const reports = Object.values(readFiles(join(folder, 'execution_output')));
  expect(reports).toHaveLength(2);
  for (const said of [stdout, ...reports]) {
    expect(said).toContain('refused Login(password: ***)');
    expect(said).not.toMatch(/-secret|<script|]]>/);
  }
  for (const report of reports) expect(report).toContain('Authorization: Bearer ***');
});

test("a hook's failure is told with the steps that it kept from running", SLOW, async () => {
  const { run } = await flowServer();
  const hook = "onFlowComplete: [{ assertTrue: '${1 > 2}' }, hideKeyboard]";
  const { cases } = await run({
    'main.yaml': flow('- runFlow: parts/inner.yaml\n- back'),
    'parts/inner.yaml': flow("- assertTrue: '${false}'", hook),
  });
  expect(cases[0].not_run.map(({ text }) => text)).toEqual(['back', 'hideKeyboard']);

  const { text } = await run({
    'suite.yaml': `Test Cases:\n  Case: [One]\n  Teardown: [Two]\nModules:\n  One: [Assert Equality a b]\n  Two: [Assert Equality c d]\n`,
  });
  expect(text).toMatch(/suite.yaml:5: EXPECT_FAILED[^]*suite.yaml:6: EXPECT_FAILED/);
});

test('a run whose adb server has gone ends as trouble with the device', SLOW, async () => {
  const { env, phone, simulator } = await rig();
  const quit = button('Quit', () => void simulator.close());
  showOwnScreen(phone, () => ({ content: column([quit]) }));
  const folder = csvProject({
    First: ['Press Element,Quit', 'Press Element,Quit'],
    Second: ['Press Element,Quit'],
  });
  const { code, stdout } = await cli(['run', folder, '--screenshots', 'none'], env);
  expect(stdout).toContain('skipped "Second" (the device was lost)');
  expect(code).toBe(3);
});
