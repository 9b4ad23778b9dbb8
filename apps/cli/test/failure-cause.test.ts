// What the console, JUnit and the page say of a failure's cause, and to whom.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, rig } from '#harness';
import { DEMO, flowServer } from '../../../test/flows.ts';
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
