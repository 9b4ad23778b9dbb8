// Flows as cases: hooks, optional commands, blocks, variables, workspaces, reports and secrets.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cli, rig } from '#harness';
import { DEMO, flow, flowServer, readFiles, writeFiles } from '../../../test/flows.ts';
import * as logged from '../../../test/logged-errors.ts';
import { button, column, showOwnScreen } from '../../../test/own-app.ts';

const MISS = 'extendedWaitUntil: { visible: Nowhere, timeout: 0 }';
const log = (expression) => `evalScript: \${console.log(${expression})}`;
/** A step that passes without starting the script engine. */
const mark = (label) => `assertTrue: { condition: true, label: ${label} }`;
const marksOf = ({ steps }) =>
  steps.filter(({ keyword }) => keyword === 'assertTrue').flatMap(({ label }) => label ?? []);
const logsOf = ({ steps }) => steps.flatMap(({ output }) => output ?? []);
const statusesOf = ({ cases }) => cases.map(({ name, status }) => `${status} ${name}`);
const caseOf = ({ cases }, name) => cases.find((each) => each.name === name);

test('hooks, optional commands and blocks follow the rules of Maestro', async () => {
  const { run } = await flowServer({ screen: 'identical-rows' });
  const hooks = (start, end) => `onFlowStart:\n  - ${start}\nonFlowComplete:\n  - ${end}`;
  const result = await run({
    'body fails.yaml': flow(`- ${MISS}\n- ${mark('after')}`, hooks(mark('start'), mark('end'))),
    'start fails.yaml': flow(`- ${mark('body')}`, hooks('assertTrue: 0', mark('end'))),
    'end fails.yaml': flow(`- ${mark('body')}`, hooks(mark('start'), 'assertTrue: 0')),
    'both fail.yaml': flow('- assertTrue: false', hooks(mark('start'), 'assertTrue: 0')),
    'nothing.yaml': flow(
      '- runFlow: { commands: [runFlow: { when: { platform: iOS }, commands: [back] }] }',
      hooks(mark('start'), mark('end')),
    ),
    'optional.yaml': flow(`
- runFlow: { file: parts/fails.yaml, optional: true, label: "Try it \${1 + 1} ways" }
- tapOn: Delete`),
    'parts/fails.yaml': flow(`- ${MISS}`, hooks(mark('sub start'), mark('sub end'))),
    'script error.yaml': flow('- evalScript: { script: "${missing.key}", optional: true }'),
    'refused.yaml': flow('- clearState: { optional: true }'),
    'blocks.yaml': flow(`
- evalScript: \${output.n = 0}
- repeat:
    while: { true: "\${output.n < 3}" }
    times: 5
    commands: [evalScript: "\${output.n++}"]
- retry:
    maxRetries: 9
    commands: [assertTrue: "\${++output.n === 7}"]
- runFlow: { when: { platform: iOS }, commands: [back] }
- runFlow: { when: { visible: Gamma, notVisible: Nowhere }, commands: [assertVisible: Alpha] }
- repeat: { times: 0, commands: [back] }`),
    'retries end.yaml': flow('- retry: { commands: [assertTrue: false] }'),
    'bad value.yaml': flow('- repeat: { times: "${UNSET}", commands: [back] }'),
  });
  const outcome = (name) => [caseOf(result, name).error?.code, marksOf(caseOf(result, name))];
  expect(outcome('body fails')).toEqual(['EXPECT_FAILED', ['start', 'end']]);
  expect(outcome('start fails')).toEqual(['EXPECT_FAILED', ['end']]);
  expect(outcome('end fails')).toEqual(['EXPECT_FAILED', ['start', 'body']]);
  expect(outcome('optional')).toEqual([undefined, ['sub start', 'sub end']]);
  expect(outcome('script error')[0]).toBe('SCRIPT_FAILED');
  expect(outcome('refused')[0]).toBe('APPROVAL_NEEDED');
  expect(result.text).toContain('bad value.yaml:3: BAD_SUITE: times of repeat is "undefined"');
  const statuses = (name) =>
    caseOf(result, name).steps.map(({ status, depth }) => `${depth} ${status}`);
  expect(statuses('retries end')).toEqual(['0 failed', '1 warned', '1 failed']);
  expect(statuses('blocks').join(', ')).toBe(
    '0 passed, 0 passed, 1 passed, 1 passed, 1 passed, 0 passed, 1 warned, 1 warned, 1 warned, 1 passed, 0 skipped, 0 passed, 1 passed, 0 skipped',
  );

  const warning = 'parts/fails.yaml:7: warning: optional runFlow failed: EXPECT_FAILED';
  expect(result.text).toContain(warning);
  expect(result.text).toMatch(/optional.yaml:4: warning: 5 elements match/);
  expect(result.text).toMatch(
    /retries end.yaml:3: EXPECT_FAILED.*\n +at assertTrue: .?false.? \(retries end.yaml:3\)\n +at retry \(/,
  );
  expect(result.text).toMatch(/at assertTrue: .?0.? \(onFlowComplete, both fail.yaml:5\)/);
  expect(result.cases.filter((each) => each.checked_nothing).map(({ name }) => name)).toEqual([
    'nothing',
  ]);
  expect(result.text).toContain('3 passed (1 checked nothing)');
  expect(result.text).toMatch(/passed "nothing".*\n  warning: the flow checked nothing/);
  const junit = result.report('junit.xml');
  expect(junit).toContain('<system-err>warning: the flow checked nothing');
  expect(junit).toContain(`<system-err>${warning}`);
  expect(junit).toContain(
    'warned runFlow: { file: parts/fails.yaml, optional: true } # Try it 2 ways',
  );
  expect(junit).toMatch(/skipped runFlow: .*blocks.yaml:11; .*the platform is Android, not iOS/);
  expect(junit).toContain('\n  passed assertVisible: Alpha (blocks.yaml:12;');
  expect(result.report('report.html')).toContain('<pre class="warned">optional runFlow failed');
});

test('a crash and a logged error fail a flow, even in an optional command', async () => {
  const api = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => api.close().closeAllConnections());
  await once(api, 'listening');
  const url = `http://127.0.0.1:${api.address().port}`;
  const { run, phone } = await flowServer({ screen: 'home', flags: ['--allow-api', url] });
  const crash = await run('- retry: { commands: [tapOn: { text: Crash, optional: true }] }');
  expect(crash.text).toContain(`${DEMO} crashed`);
  expect(crash.steps.map(({ status }) => status)).toEqual(['failed', 'failed']);

  let later;
  showOwnScreen(phone, (host) => ({
    content: column([
      button('Check', () => logged.dartUnhandled(host.log)),
      button('Later', () => (later = host)),
    ]),
  }));
  const files = {
    'a.yaml': flow('- tapOn: { text: Check, optional: true }', '', 'com.example.own'),
  };
  expect((await run(files)).text).toMatch(/logged the error "Bad state.*--ignore-errors/);
  const lenient = await run({ ...files, 'config.yaml': 'fail_on_errors: none' });
  expect(lenient.text).toContain('1 passed');
  const known = await run({ ...files, 'config.yaml': 'ignore_errors: ["no element"]' });
  expect(known.text).toContain('1 passed');

  // The app crashes while the flow only looks at it, and the script's request says when.
  api.once('request', (_, response) => (later.crash('java.lang.Error: Late'), response.end()));
  const commands = `- tapOn: Later\n- evalScript: \${http.get('${url}')}\n- ${MISS.replace(' }', ', optional: true }')}`;
  const late = await run({ 'a.yaml': flow(commands, '', 'com.example.own') });
  expect(late.text).toContain('a.yaml:5: EXPECT_FAILED: com.example.own crashed');
});

test('variables have the precedence and the scopes of Maestro', async () => {
  const env = { MAESTRO_A: 'shell', MAESTRO_B: 'shell', MAESTRO_C: 'shell' };
  const { run } = await flowServer({ env, flags: ['--allow-env', 'MAESTRO_A,MAESTRO_B'] });
  const own = 'MAESTRO_FILENAME, MAESTRO_DEVICE_UDID, MAESTRO_SHARD_ID, MAESTRO_SHARD_INDEX';
  const result = await run(
    {
      'main.yaml': flow(
        `
- ${log('X, Y, Z')}
- runFlow: { file: parts/sub.yaml, env: { X: call, Y: "\${Y}+" } }
- ${log('X, Y')}
- ${log('MAESTRO_A, MAESTRO_B, typeof MAESTRO_C')}`,
        "env:\n  X: head\n  Y: ${Y || 'none'}\n  Z: ${X}",
      ),
      'parts/sub.yaml': flow(`- ${log(`X, Y, ${own}`)}`, 'env: { X: sub }'),
    },
    { env: { X: 'e1', Y: 'e2', MAESTRO_B: 'e3', MAESTRO_SHARD_ID: '9' } },
  );
  expect(logsOf(result)).toEqual([
    'head e2 e1',
    'sub e2+ main simulator 1 0',
    'head e2',
    'shell e3 undefined',
  ]);
  expect(result.text).toMatch(/may not read the variable "MAESTRO_C".*--allow-env/);

  const outside = await run({ 'a.yaml': flow('- runFlow: ../../login.yaml') });
  expect(outside.text).toMatch(/^POLICY_DENIED.*a.yaml:3: .*outside the host root/s);
  expect(outside.report('junit.xml')).toContain('outside the host root');
});

test('a workspace runs in its order, over several devices, and reports its tags', async () => {
  const { run, client, phones } = await flowServer({ devices: [{}, {}] });
  const pass = (header) => flow('- assertTrue: true', header);
  const result = await run(
    {
      '.maestro/config.yaml': `
executionOrder: { continueOnFailure: false, flowsOrder: [dark, still dark, fails, never] }
platform: { android: { disableAnimations: true } }`,
      '.maestro/dark.yaml': flow('- setDarkMode: enabled'),
      '.maestro/still dark.yaml': flow('- assertDarkMode'),
      '.maestro/fails.yaml': flow('- assertDarkMode\n- assertTrue: false'),
      '.maestro/never.yaml': pass(),
      '.maestro/a.yaml': pass(
        'name: Twin\ntags: [smoke, a<b]\nproperties: { owner: qa, junitId: T1 }',
      ),
      '.maestro/b.yaml': pass('name: Twin'),
      '.maestro/c.yaml': pass('tags: [slow]'),
    },
    { devices: ['all'], exclude_tags: ['slow'], retries: 1 },
  );
  expect(statusesOf(result)).toEqual([
    'passed dark',
    'passed still dark',
    'failed fails',
    'skipped never',
    'passed Twin (a.yaml)',
    'passed Twin (b.yaml)',
  ]);
  expect(new Set(result.cases.slice(0, 3).map(({ device }) => device)).size).toBe(1);
  expect(new Set(result.cases.flatMap(({ device }) => device ?? [])).size).toBe(2);
  expect(caseOf(result, 'fails').retried).toHaveLength(1);
  // The retry is still in the dark mode that the flow was handed.
  expect(caseOf(result, 'fails').steps.map(({ status }) => status)).toEqual(['passed', 'failed']);
  for (const phone of phones)
    expect(phone.commands.join('\n')).toMatch(/put,global,animator_duration_scale,0/);
  expect(result.report('junit.xml')).toMatch(
    /<testcase id="T1" name="Twin \(a.yaml\)" [^>]*file="a.yaml".*\n.*"owner" value="qa".*"tags" value="smoke, a&#60;b"/,
  );
  expect((await run('- assertLightMode', { device: result.cases[0].device })).text).toContain(
    '1 passed',
  );

  const [{ text: guide }] = (await client.readResource({ uri: 'thumbwright://flow-format' }))
    .contents;
  expect(guide).toMatch(/^- tapOn: SELECTOR, .*repeat/m);
  const example = /```yaml\n(.*?)```/s.exec(guide)[1];
  expect((await run({ 'a.yaml': example }, { dry_run: true })).text).toContain('1 case checked');
});

test('the command line takes paths and variables as Maestro does, and writes no secret', async () => {
  const { env, home, phone } = await rig();
  const secrets = [
    'from=flag=1',
    'from-shell',
    'from-header',
    'from-script',
    'typed-here',
    'handed-down',
  ];
  const folder = writeFiles({
    'flows/config.yaml': 'testOutputDir: results',
    'flows/skipped.yaml': flow('- back', 'tags: [slow]'),
    'flows/sign in.yaml': flow(
      `
- launchApp: { clearState: true }
- tapOn: Email
- inputText: ada@example.com
- tapOn: Password
- evalScript: \${output.token = 'from-script'}
- inputText: \${GIVEN}\${MAESTRO_SHELL}\${PASSWORD}\${output.token}
- inputText: typed-here
- runFlow: { file: ../common/type.yaml, env: { WORD: handed-down } }
- ${log('GIVEN, MAESTRO_SHELL, PASSWORD, output.token')}
- extendedWaitUntil: { visible: "\${GIVEN} \${'typed-' + 'here'}", timeout: 0 }`,
      'env: { PASSWORD: from-header }',
      '${APP}',
    ),
    'common/type.yaml': flow('- inputText: ${WORD}'),
    'other/one.yaml': flow('- assertTrue: ${GIVEN.length === 11}'),
  });
  const variables = ['-e', `APP=${DEMO}`, '-e', 'GIVEN=old', '--env', `GIVEN=${secrets[0]}`];
  const run = (...args) =>
    cli(['run', ...args], { ...env, MAESTRO_SHELL: secrets[1] }, { cwd: folder });
  const paths = ['other/one.yaml', 'flows', '--exclude-tags', 'slow,wip', ...variables];

  const dry = await run(...paths, '--dry-run');
  expect(dry.stdout).toContain('env: { WORD: *** } }\n    inputText: ${WORD}\n');
  expect(dry.code).toBe(0);
  expect(phone.commands).toEqual([]);
  expect(existsSync(join(folder, 'results'))).toBe(false);

  const { code, stdout, stderr } = await run(
    ...paths,
    '--screenshots',
    'none',
    '--json',
    '--fail-on-errors=all',
    '--ignore-errors=known',
    '--log-level',
    'trace',
  );
  const { cases } = JSON.parse(stdout).data;
  expect(statusesOf({ cases })).toEqual(['passed one', 'failed sign in']);
  expect(cases[1].error.at).toEqual({ file: 'flows/sign in.yaml', line: 13 });
  expect(code).toBe(1);
  const written = { ...readFiles(join(folder, 'results')), ...readFiles(home) };
  expect(Object.keys(written).length).toBeGreaterThan(2);
  for (const [name, text] of Object.entries({ ...written, stdout, stderr, dry: dry.stdout }))
    for (const secret of secrets) expect(text, name).not.toContain(secret);
  const junit = () => readFileSync(join(folder, 'results', 'junit.xml'), 'utf8');
  expect(junit()).toContain('inputText: ada@example.com');

  const foreign = await run('flows', '--format', 'junit');
  expect(foreign.stderr).toMatch(/--format is a flag of Maestro's.*--out/);
  expect(junit()).toContain('the run has not finished');
  writeFiles({ 'ci.yaml': 'testOutputDir: results\nflows: [' }, folder);
  expect((await run('flows', '--config', 'ci.yaml')).code).toBe(2);
  expect(junit()).toContain('ci.yaml:');
});

test('short and respelt secrets are masked, and plain settings stay readable', async () => {
  const { run } = await flowServer();
  const settings = { LANGUAGE: 'Deutsch', API_URL: 'https://staging.test', APP_ENV: 'preview' };
  const password = 'pä"s s.*(w';
  const secrets = { CVV: '737', SMS_CODE: '4711', A: 'first-one', B: 'second-one' };
  const result = await run(
    `
- ${log('LANGUAGE, API_URL, APP_ENV')}
- ${log('CVV, SMS_CODE, HOOK_URL, PASSWORD.toUpperCase(), JSON.stringify([PASSWORD])')}
- ${log(`'${Buffer.from(password).toString('base64')}'`)}
- openLink: { link: 'a://b?password=in-link&c=d', optional: true }
- takeScreenshot: \${LANGUAGE}-\${A}
- takeScreenshot: \${LANGUAGE}-\${B}`,
    {
      env: {
        ...settings,
        ...secrets,
        PASSWORD: password,
        HOOK_URL: 'https://a.test/k3y',
        PIN: '7',
      },
    },
  );
  expect(logsOf(result)).toEqual([
    Object.values(settings).join(' '),
    '*** *** *** *** ["***"]',
    '***=',
  ]);
  expect(result.report('junit.xml')).toContain('a://b?password=***&#38;c=d');
  expect(result.text).toContain('PIN is too short to be masked');
  expect(readdirSync(join(result.folder, 'execution_output/flows/flow')).toSorted()).toEqual([
    'Deutsch-___-2.png',
    'Deutsch-___.png',
  ]);
});

test('a variable that is not set reads as undefined, with a warning', async () => {
  const { run } = await flowServer();
  const commands = '- assertNotVisible: ${GONE}\n- assertNotVisible: ${SET} ${OTHER || "x"}';
  const { text, steps } = await run(commands, { env: { SET: 'a' } });
  expect(text).toMatch(/flow\.yaml:3: .*GONE is not set/);
  expect(steps.flatMap(({ warnings = [] }) => warnings)).toHaveLength(1);
});

test('a failed wait is told to wait longer, and a log that cannot be read is noted', async () => {
  const { run, phone } = await flowServer();
  phone.open('sign-in');
  phone.faults.disconnectDuring.logcat = true;
  const { text, steps } = await run('- extendedWaitUntil: { visible: Nowhere, timeout: 1 }');
  expect(text).toContain('raise the timeout');
  expect(steps[0].notes.join()).toContain("the app's log could not be read");
});
