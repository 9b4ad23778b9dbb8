import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { csvProject } from '../../../test/suites.ts';
import { parseExpression } from '../src/flow/expression.ts';
import { outputsOf, runOffDevice } from './support.ts';

const cell = (value) => `"${value.replaceAll('"', '""')}"`;
const runCase = async (steps, more = {}, options = {}) =>
  (await runOffDevice(csvProject({ Case: steps }, more), options)).cases[0];

describe('Evaluate', () => {
  test.each([
    ['${nine} < ${ten}', 'True'],
    ['-2 ** 2 + 7 // 2 + -7 % 3', '1'],
    ['1 < ${nine} < 5', 'False'],
    ["'yes' if ${ten} in [10, 11] and not False else 'no'", 'yes'],
    ["${code} + '!'", '__import__("os")!'],
    ['len(${code}) > 3 or 1 / 0', 'True'],
  ])('%s is %s', async (expression, value) => {
    const elements = ['nine,9', 'ten,10', `code,${cell('__import__("os")')}`];
    const result = await runCase([`Evaluate,x,${cell(expression)}`], { elements });
    expect(outputsOf(result)).toEqual([value]);
  });

  test('agrees with arithmetic, whatever the nesting', async () => {
    const { sum } = fc.letrec((tie) => ({
      sum: fc.oneof(
        { maxDepth: 3 },
        fc.integer({ min: -9, max: 9 }).map((n) => [`${n}`, n]),
        fc
          .tuple(tie('sum'), tie('sum'), tie('sum'))
          .map(([[a, x], [b, y], [c, z]]) => [`(${a} - ${b} * ${c})`, x - y * z]),
      ),
    }));
    await fc.assert(fc.property(sum, ([written, value]) => parseExpression(written)({}) === value));
  });
});

test('loops walk lists together, and conditions take the first test that holds', async () => {
  const result = await runCase(
    [
      'Evaluate,seen,"\'\'"',
      `Run Loop,Add,a,x|y,b,${cell('["p","q"]')}`,
      'Run Loop,Dot,2',
      "Condition,Fails,Dot,${seen} == 'xpyq..',Bang,Dot",
      'Assert Equality,${seen},xpyq..!',
    ],
    {
      modules: {
        Add: ['Evaluate,seen,${seen} + ${a} + ${b}'],
        Dot: ["Evaluate,seen,${seen} + '.'"],
        Bang: ["Evaluate,seen,${seen} + '!'"],
        Fails: ['Assert Equality,1,2'],
      },
    },
  );
  expect(result.error).toBeUndefined();
  expect(outputsOf(result)).toContain('chose Bang');
});

test('a failure in the module that a condition chose fails the case', async () => {
  const modules = { Holds: ['Sleep,0'], Fails: ['Assert Equality,1,2'] };
  expect(await runCase(['Condition,Holds,Fails'], { modules })).toMatchObject({
    status: 'failed',
    error: { code: 'EXPECT_FAILED', at: { line: 4 } },
  });
});

test('setup and teardown run around every case, and a retry starts from the same variables', async () => {
  const count = (name) => [`Evaluate,${name},\${${name}} + 1`];
  const folder = csvProject(
    { Setup: count('up'), A: ['Sleep,0'], B: ['Assert Equality,1,2'], Teardown: count('down') },
    { elements: ['up,0', 'down,0'] },
  );
  const [a, b] = (await runOffDevice(folder, { retries: 2 })).cases;
  expect([outputsOf(a), outputsOf(b)]).toEqual([
    ['1', '1'],
    ['2', '2'],
  ]);
  expect(b).toMatchObject({ status: 'failed', retried: { length: 2 } });
});

test('dates move and are written as asked', async () => {
  const result = await runCase([
    'Date Evaluate,d,2028-02-28,+2 days,%Y/%m/%d',
    'Date Evaluate,d,01/02/2026,-2 days,input_format=%m/%d/%Y',
    'Assert Equality,${d},31 December',
  ]);
  expect(outputsOf(result)).toEqual(['2028/03/01', '31 December']);
  expect(result.status).toBe('passed');
});

test('Read Data filters CSV and JSON, and keeps a password from the environment secret', async () => {
  const files = {
    'users.csv': 'Users\nname;role;age\nAnn;admin;9\nBob;admin;41\nCy;guest;50\n',
    'shop.json': '[{"item": {"name": "hat"}, "price": 3}, {"item": {"name": "cap"}, "price": 12}]',
  };
  const result = await runCase(
    [
      "Read Data,who,users.csv,role == 'admin' and age > 10;select=name",
      'Assert Equality,${who},Bob',
      'Read Data,what,shop.json,price < 10;select=item.name',
      'Assert Equality,${what},hat',
      'Read Data,password,ENV:PW',
      'Assert Equality,${password},other',
    ],
    { files },
    { env: { PW: 'hunter2' } },
  );
  expect(result.error).toMatchObject({ at: { line: 7 }, message: '"***" is not "other"' });
});

describe('Invoke Api', () => {
  async function invoking(answer, expected, more = []) {
    const requests = [];
    const server = createServer((request, response) => {
      void text(request).then((body) => {
        requests.push({ url: request.url, key: request.headers['x-key'], body });
        response.writeHead(answer.status ?? 200).end(JSON.stringify(answer.body));
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const login = {
      endpoint: '/users/${user}',
      request: { method: 'POST', body: { note: '${note}' } },
      expected_result: expected,
    };
    const base_url = `http://127.0.0.1:${server.address().port}`;
    const shop = { base_url, global_headers: { 'X-Key': '${key}' }, apis: { login } };
    const files = { 'api.yaml': `api: ${JSON.stringify({ collections: { shop } })}` };
    const elements = ['user,ann', `note,${cell('say "hi"')}`, 'key,@:k-12345'];
    return {
      requests,
      result: await runCase(['Invoke Api,shop.login', ...more], { files, elements }),
    };
  }

  test('sends variables as data, stores what it extracts and reports no secret', async () => {
    const expected = {
      extract: { id: 'user.id', token: 'token' },
      jsonpath_assertions: [{ path: '$.user.id', condition: '$ > 6' }],
    };
    const body = { user: { id: 7 }, token: 't-98765' };
    const steps = ['Assert Equality,${id},7', 'Evaluate,copy,${token}'];
    const { requests, result } = await invoking({ body }, expected, steps);
    expect(requests).toEqual([
      { url: '/users/ann', key: 'k-12345', body: JSON.stringify({ note: 'say "hi"' }) },
    ]);
    expect(result.status).toBe('passed');
    expect(JSON.stringify(result)).not.toMatch(/12345|98765/);
  });

  test.each([
    [{ status: 500, body: {} }, {}, 'answered 500'],
    [{ body: {} }, { expected_status: 201 }, 'not 201'],
    [{ body: { id: 'x' } }, { json_schema: { properties: { id: { type: 'number' } } } }, 'schema'],
    [{ body: { id: 1 } }, { jsonpath_assertions: [{ path: '$.id', condition: '$ == 2' }] }, 'hold'],
  ])('fails on %j against %j', async (answer, expected, words) => {
    const { result } = await invoking(answer, expected);
    expect(result.error).toMatchObject({
      code: 'API_FAILED',
      message: expect.stringContaining(words),
    });
  });
});
