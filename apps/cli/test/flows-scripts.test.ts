import { expect, test } from 'vitest';
import {
  completion,
  send,
  serve as mockServer,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';
import { flow, flowServer, readFiles } from '../../../test/flows.ts';

test('scripts run over MCP, within --allow-api, and keep their secrets', async () => {
  const api = await mockServer(send({ token: 'tk-271828', name: 'Robin' }));
  const other = await mockServer(send({}));
  const { run, phone } = await flowServer({ flags: ['--allow-api', api.url] });
  const signIn = `const { token, name } = json(http.post(API, { body: '{}' }).body);
    console.log('signed in with', token);
    output.name = name;`;
  const passed = await run({
    'flow.yaml': flow(`
- runScript: { file: js/sign-in.js, env: { API: "${api.url}" } }
- runScript: { file: js/bad.js, when: { platform: iOS } }
- evalScript: \${output.n = faker.number().numberBetween(4, 5)}
- assertTrue: \${output.name + output.n === 'Robin4' && !API}
- assertTrue: 1 == 2
- assertTrue: { condition: "\${output.n > 9}", optional: true }`),
    'js/sign-in.js': signIn,
    'js/bad.js': 'throw 1',
  });
  expect(passed.isError, passed.text).toBeFalsy();
  expect(passed.text).toMatch(/this check cannot fail[^]*is not true: it gave "false"/);
  const written = Object.values(readFiles(passed.folder)).join() + JSON.stringify(passed);
  expect(written).toContain('signed in with ***');
  expect(written).not.toContain('tk-271828');

  const failed = await run({
    'a.yaml': flow('- runScript: bad.js'),
    'bad.js': '\n\nnull.name',
    'b.yaml': flow(
      `- evalScript: { script: "\${try { http.get('${other.url}') } catch {}}", optional: true }`,
    ),
  });
  expect(failed.text).toMatch(/SCRIPT_FAILED: bad.js:3: TypeError[^]*POLICY_DENIED.*--allow-api/);
  expect(other.requests).toEqual([]);

  phone.open('sign-in');
  const typed = await run(`
- tapOn: { id: email }
- inputRandomText
- inputRandomNumber: { length: 3 }
- assertVisible: '[a-z]{8}[1-9]\\d\\d'
- assertWithAI: The form is filled in`);
  expect(typed.isError, typed.text).toBeFalsy();
  expect(typed.text).toContain('no vision provider is set');
});

test('the AI commands pass only on a plain answer, and stop at the cap', async () => {
  const answers = ['**Yes.**', 'No defects.', '42 items', 'no: a list', 'Yes, but faint'];
  answers.push('No idea', 'yes: cut-off title', 'NOT_SHOWN');
  const provider = await mockServer(...answers.map((text) => send(completion(text))));
  const env = { ...variablesFor(provider, true), VISION_MAX_CALLS: String(answers.length) };
  const { run } = await flowServer({ env });
  const { report, text } = await run(`
- assertWithAI: { assertion: There are icons, optional: false }
- assertNoDefectsWithAI: { optional: false }
- extractTextWithAI: The count
- assertTrue: \${aiOutput === '42 items'}
- assertWithAI: There is a map
- assertWithAI: There is a map
- assertNoDefectsWithAI
- assertNoDefectsWithAI
- extractTextWithAI: { query: The price, outputVariable: price }
- assertTrue: \${price === undefined}
- assertWithAI: There are icons`);
  const codes = report('junit.xml').matchAll(/optional \w+ failed: (\w+)/g);
  expect(
    [...codes]
      .slice(0, 5)
      .map(([, code]) => code)
      .join(' '),
    text,
  ).toBe('EXPECT_FAILED UNCONFIRMED UNCONFIRMED EXPECT_FAILED NOT_FOUND');
  expect(text).toContain('SPEND_CAP');
  expect(provider.requests).toHaveLength(answers.length);
  expect(JSON.stringify(provider.requests[0].body)).toContain('There are icons');

  const secret = await run({
    'flow.yaml': flow('- assertWithAI: It shows ${PIN}', 'env: { PIN: "90210" }'),
  });
  expect(secret.text).toContain('the question holds a secret');
});
