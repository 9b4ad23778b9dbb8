import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cli, rig, scratch, serve } from '#harness';
import { DEMO, writeFiles } from '../../../test/flows.ts';
import { button, column, editText, showOwnScreen } from '../../../test/own-app.ts';
import { nest } from '../src/trace/overview.ts';
import { Redactor } from '../src/trace/redactor.ts';
import { rowsOf } from '../src/trace/rows.ts';

const STORED = '20261229172150-4cb1b0b2';

async function pageOf(env, id = 'last') {
  const out = join(scratch(), 'page.html');
  const { code, stderr, stdout } = await cli(['trace', id, '--out', out, '--json'], env);
  expect(code, stderr + stdout).toBe(0);
  const html = readFileSync(out, 'utf8');
  const words = html.replace(/<style>[^]*?<\/style>|<[^>]*>/g, '').replace(/&quot;|&#34;/g, '"');
  return { html, words, ...JSON.parse(stdout) };
}

const tracesIn = (home) =>
  readdirSync(join(home, 'traces'))
    .map((name) => readFileSync(join(home, 'traces', name), 'utf8'))
    .join('');

const lineOf = (second, step) =>
  `${JSON.stringify({
    version: 1,
    time: new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString(),
    tool: 'tap',
    args: {},
    device: 'phone',
    durationMs: 5,
    ...step,
  })}\n`;

test("a server's session is listed as it runs, and its page tells what happened", async () => {
  const { ok, fails, env, home, client } = await serve({
    flags: ['--profile', 'dev', '--approval', 'model'],
  });
  await fails('NOT_FOUND', 'tap', { target: '<b>Log in</b>' });
  await fails('BAD_ARGUMENT', 'type_text', { txt: 'hunter22' });
  await ok('batch', {
    steps: [
      { tool: 'type_text', target: 'Email', text: 'ada@example.com' },
      { tool: 'type_text', target: 'Password', text: 'hunter22' },
      { tool: 'tap', target: 'Sign in' },
    ],
  });
  await ok('tap', { target: 'Crash' });
  const clear = { app: 'dev.thumbwright.demo', clear: true };
  await fails('APPROVAL_NEEDED', 'launch_app', clear);
  await ok('launch_app', { ...clear, confirm: true });
  expect(await ok('export_suite')).not.toMatch(/could not be read|txt/);
  // A step is written after its reply.
  const list = async () => JSON.parse((await cli(['trace', '--json'], env)).stdout).sessions;
  await expect.poll(list, { timeout: 20_000 }).toMatchObject([
    {
      clients: [expect.stringMatching(/^test in /)],
      devices: ['simulator'],
      apps: expect.arrayContaining(['dev.thumbwright.demo']),
      steps: 7,
      errors: 4,
      running: true,
    },
  ]);
  await client.close();

  const { html, words, running } = await pageOf(env);
  expect(running).toBe(false);
  expect(words).toMatch(
    /batch steps=3[^]*type_text text="ada@example.com"[^]*tap target="Sign in"/,
  );
  expect(words).toContain('NOT_FOUND');
  expect(words).toContain('type_text txt="…"');
  expect(words).toMatch(/Crash requested[^]*MainActivity\.kt:42/);
  expect(words).toContain('confirmed by the agent itself');
  expect(/<title>(.*)<\/title>/.exec(html)[1]).not.toContain('passed');
  for (const unwanted of ['hunter22', home, '<b>Log in', 'data:image/jpeg']) {
    expect(html).not.toContain(unwanted);
  }
});

test('commands make one session, whose page draws each target on its screen', async () => {
  const { env, home } = await rig();
  for (const target of ['Remember me', 'Sign in']) {
    expect((await cli(['tap', target, '--trace-screens'], env)).code).toBe(0);
  }
  const { html, clients, steps } = await pageOf(env);
  expect([clients, steps]).toEqual([[expect.stringMatching(/^command line in /)], 2]);
  expect(html.match(/data:image\/jpeg/g)).toHaveLength(2);
  expect(html).toMatch(/<rect x="63" y="874"[^>]*class="touched"/);

  rmSync(join(home, 'trace-screens'), { recursive: true });
  expect((await pageOf(env)).words).toContain('2 pictures had been deleted');
});

test.each([
  ['typed', ['type_text', '--target', 'Password', '--text', 'hunter22']],
  ['gave as an extra', ['launch_app', DEMO, '--extras', 'password=hunter22']],
])('an app cannot put a password that an earlier command %s into the trace', async (_, first) => {
  const { env, home, phone } = await rig();
  let value = '';
  const show = () =>
    showOwnScreen(phone, (host) => ({
      content: column([
        editText(
          'Password',
          { name: 'p', value, onChange: (to) => (value = to) },
          { password: true },
        ),
        button('Send', () => {
          host.toast('hunter22 is wrong');
          host.crash(
            'java.lang.IllegalStateException: not hunter22\n\tat com.example.own.A.b(A.kt:7)',
          );
        }),
      ]),
    }));
  const launches = first[0] === 'launch_app';
  if (!launches) show();
  const { code, stderr } = await cli(first, env);
  expect(code, stderr).toBe(0);
  if (launches) show();
  expect((await cli(['tap', 'Send'], env)).stdout).toContain('not hunter22');
  expect(tracesIn(home)).not.toContain('hunter22');
  expect((await pageOf(env)).words).toMatch(/IllegalStateException \(its message[^]*A\.kt:7/);
});

test("a flow's page names the step that failed it, and no optional one", async () => {
  const { env } = await rig();
  const cwd = scratch();
  const steps = [
    'launchApp',
    'scrollUntilVisible: { element: Banner, timeout: 1, optional: true }',
    'assertTrue: ${1 > 2}',
  ];
  writeFiles(
    { 'a.yaml': [`appId: ${DEMO}`, '---', ...steps.map((each) => `- ${each}`)].join('\n') },
    cwd,
  );
  expect((await cli(['run', 'a.yaml'], env, { cwd })).code).toBe(1);
  const { words } = await pageOf(env);
  expect(words).toMatch(
    /\d+ steps, 1 failed[^]*a\.yaml:5: EXPECT_FAILED[^]*All steps[^]*launch_app[^]*Banner/,
  );
  expect(words).not.toMatch(/take_picture|let_go/);
});

test('a stored trace with a cut line is written, and a wrong id gets the candidates', async () => {
  const home = scratch();
  const env = { THUMBWRIGHT_HOME: home };
  expect((await cli(['trace'], env)).stdout).toContain('No session has left a trace');
  cpSync('test/stored/1/traces', join(home, 'traces'), { recursive: true });
  appendFileSync(join(home, 'traces', `${STORED}.jsonl`), '{"version":1,"time":"2026-12');
  writeFileSync(join(home, 'traces', '20261230000000-00000000.jsonl'), lineOf(0));

  const [page, several, none] = await Promise.all([
    pageOf(env, '4cb1'),
    cli(['trace', '202612'], env),
    cli(['trace', '../audit'], env),
  ]);
  expect(page).toMatchObject({ id: STORED, steps: 12, errors: 1 });
  expect(page.words).toContain('1 line of the trace could not be read');
  expect(page.words).toContain('typed 11 characters');
  expect(several.stderr).toMatch(/^BAD_ARGUMENT: "202612" is in 2 ids/);
  expect(none.stderr).toMatch(/^NOT_FOUND: there is no session/);
  for (const { stderr } of [several, none]) expect(stderr).toContain(STORED);
});

test('a long page keeps its failures, a take-over and a suite that never ended', async () => {
  const home = scratch();
  mkdirSync(join(home, 'traces'));
  const crash = { kind: 'crash', app: 'shop', text: 'java.lang.Error: not hunter22' };
  const special = {
    3000: { error: { code: 'COVERED', message: 'a banner is in the way' } },
    4000: { events: [crash] },
    5000: { tool: 'send_sms', error: { code: 'APPROVAL_NEEDED', message: 'it needs approval' } },
    9999: { within: 'run_suite' },
  };
  const lines = Array.from({ length: 10_000 }, (_, at) => lineOf(at * 2, special[at]));
  writeFileSync(join(home, 'traces', 'agent.jsonl'), lines.join(''));
  const answer = {
    event: 'declined',
    session: 'agent',
    request: 'r',
    operator: 'lead',
    by: 'console',
  };
  writeFileSync(join(home, 'audit.jsonl'), lineOf(10_001, { tool: 'send_sms', ...answer }));
  const byPerson = { operator: true, caller: 'lead', changes: true, args: { target: 'px:71,72' } };
  const elsewhere = { ...byPerson, device: 'tablet' };
  writeFileSync(
    join(home, 'traces', 'console.jsonl'),
    lineOf(5, byPerson) +
      lineOf(5, { ...byPerson, args: { text: '***', masked: true } }) +
      lineOf(5, elsewhere),
  );

  const { html, words, steps, errors } = await pageOf({ THUMBWRIGHT_HOME: home }, 'agent');
  expect([steps, errors]).toEqual([10_000, 3]);
  expect(html.length).toBeLessThan(2_000_000);
  expect(words).toContain('a banner is in the way');
  expect(words).toContain('java.lang.Error');
  expect(words).toContain('"lead" gave phone 2 inputs');
  expect(words).toContain('then denied by "lead" in the console');
  expect(words).toContain('the trace does not say how it ended');
  expect(words).toMatch(/\d+ of 10002 steps are left out/);
  expect(words).not.toMatch(/hunter22|px:71/);
});

test.each([
  ['shop://reset?token=abc123&page=2', 'shop://reset?token=***&page=2'],
  ['https://shop.test/back?code=k9k9', 'https://shop.test/back?code=***'],
  ['https://ada:pa55@shop.test/a/b', 'https://ada:***@shop.test/a/b'],
  ['Authorization: Bearer abcdefgh.ijk', 'Authorization: Bearer ***'],
  ['{"password": "open sesame"}', '{"password": "***"}'],
  ['am start --es api_key hush -n a/.B', 'am start --es api_key *** -n a/.B'],
  ['input text letmein', 'input text ***'],
  ['got a1b2c3d4e5f6g7h8i9j0k1l2', 'got ***'],
  ['/home/ada/shop/app.apk is no APK', '…/app.apk is no APK'],
  ['cannot read "C:\\Users\\ada\\flow.yaml"', 'cannot read "…/flow.yaml"'],
  ['/sdcard/Download/a.png'],
  ['xpath=/hierarchy/node'],
  ['label=Password'],
  ['shop.AuthException: expired at 12:30'],
])('a page redacts %s', (text, redacted = text) => {
  expect(new Redactor([], '/home').text(text)).toBe(redacted);
});

test('text that went into a field named for a secret is masked in every step', () => {
  const element = { role: 'field', label: 'API token', id: '' };
  const redactor = new Redactor([{ args: { text: 'plainword' }, element }], '/home');
  expect(redactor.text('no "plainword" is shown')).toBe('no "***" is shown');
});

test('a short secret, and one that its field reformats, are masked in their own step', () => {
  const element = { role: 'field', label: 'PIN', id: '' };
  const steps = [
    { args: { text: '731' }, summary: 'typed "731" into e1 field "PIN"' },
    {
      args: { text: '24681357' },
      error: { code: 'TEXT_MISMATCH', message: 'it holds "2468 1357"' },
    },
  ].map((step) => ({ ...JSON.parse(lineOf(0, step)), element }));
  const options = { redactor: new Redactor(steps, '/home'), approvals: new Map() };
  const results = nest(steps).flatMap((call) => rowsOf(call, options).map(({ result }) => result));
  expect(JSON.stringify(results)).not.toMatch(/731|2468/);
  expect(results[0].notes).toEqual(['typed "***" into e1 field "PIN"']);
});

test('a keyword that failed is one failure, with the calls that it made', () => {
  const error = (message) => ({ code: 'EXPECT_FAILED', message });
  const steps = [
    { tool: 'wait_for', within: 'run_keyword', error: error('not in 1224 ms') },
    { tool: 'run_keyword', error: error('not in 1000 ms') },
  ].map((step) => JSON.parse(lineOf(0, step)));
  const options = { redactor: new Redactor(steps, '/home'), approvals: new Map() };
  const rows = rowsOf(nest(steps)[0], options);
  expect(rows.map(({ result }) => result.status)).toEqual(['failed', 'warned']);
});

test('nesting keeps every step once, whatever the steps name as their parent', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const maybe = fc.option(name, { nil: undefined });
  const step = fc.record({ tool: name, within: maybe, call: maybe, parent: maybe });
  const flatten = (calls) => calls.flatMap((call) => [call.step, ...flatten(call.children)]);
  await fc.assert(
    fc.property(fc.array(step), (given) => {
      const steps = given.map((each, at) => ({ ...each, at, time: new Date(at).toISOString() }));
      const kept = flatten(nest(steps)).filter(Boolean);
      expect(kept.toSorted((a, b) => a.at - b.at)).toEqual(steps);
    }),
    { seed: 1 },
  );
});
