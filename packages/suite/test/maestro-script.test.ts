import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { denied, Secrets } from '@thumbwright/policy';
import { openHost } from '@thumbwright/suite';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { PROVIDERS } from '../src/maestro/script/faker-providers.ts';
import { callFaker } from '../src/maestro/script/faker.ts';
import { openScripts } from '../src/maestro/script/scripts.ts';
import { checkSyntax, expressionsIn } from '../src/maestro/script/syntax.ts';

const folder = mkdtempSync(join(tmpdir(), 'scripts-'));
const secrets = new Secrets();
const requests = [];
let scripts, base;

async function answer(request, response) {
  const { method, url, headers } = request;
  const body = (await buffer(request)).toString();
  requests.push(url);
  if (url === '/hang') return;
  if (url.startsWith('/drop')) return request.socket.destroy();
  if (url === '/huge') {
    return response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(6e6)));
  }
  if (url === '/empty') return response.writeHead(204, { 'content-encoding': 'gzip' }).end();
  if (url === '/login') return response.end('{"user":{"name":"Robin","access_token":"tk-48151"}}');
  if (url.startsWith('/to/')) return response.writeHead(302, { location: url.slice(3) }).end();
  response.writeHead(url === '/missing' ? 404 : 200, { 'X-Twice': ['a', 'b'] });
  response.end(JSON.stringify({ method, headers, body }));
}
const server = createServer((request, response) => void answer(request, response));

const host = {
  ...openHost({ HOME: '/home/someone' }),
  checkUrl(url) {
    if (url.pathname === '/closed') throw denied('a suite may not call that', 'Ask.');
  },
  async locate(path) {
    if (!path.startsWith(folder)) throw denied('that is outside the host root', 'Ask.');
    return path;
  },
};
const open = (signal = new AbortController().signal) => openScripts({ host, secrets, signal });
const value = (source, on = scripts) => on.interpolate(`\${${source}}`);
const run = (source, env = {}) =>
  scripts.run({ source, at: { file: 'js/main.js', line: 1 } }, env, join(folder, 'js'));
const failure = (promise) =>
  promise.then(
    () => 'no failure',
    ({ code, message }) => `${code}: ${message}`,
  );

beforeAll(async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  base = `http://127.0.0.1:${server.address().port}`;
  scripts = await open();
  await scripts.define('BASE', base);
});

afterAll(async () => {
  await scripts.close();
  server.closeAllConnections();
  server.close();
  rmSync(folder, { recursive: true });
});

describe('expressions', () => {
  it.each([
    ['${1 + 1} and ${"b"}', '2 and b'],
    ['\\${kept} ${ }${2 / 4}', '${kept} 0.5'],
    ['${MISSING} ${MISSING || "x"} ${typeof MISSING} ${null}', 'undefined x undefined null'],
    ['${if (1) { "a" } else { "b" }}', 'a'],
    ['${"$5"} ${open', '${"$5"} ${open'],
    ['${[1, "a", [2, 3]]} ${({ a: { b: true } })}', '(3)[1, "a", [2, 3]] {a: {b: true}}'],
    ['${"a\\0b\\ud83d\\ude00"} ${"\\x24&"}', 'a\0b😀 $&'],
    ['${json(\'{"a":[7]}\').a[0]} ${relativePoint(0.131, 0.5)}', '7 14%,50%'],
    ['${maestro.platform}', 'android'],
    ['${(1234.5).toLocaleString("de-DE")} ${"a".localeCompare("B")}', '1.234,5 -1'],
    ['${new Date(0).toLocaleDateString("en-GB", {month: "long", timeZone: "UTC"})}', 'January'],
    ['${new Intl.NumberFormat("en", {style: "percent"}).format(0.5)}', '50%'],
    ['${[process, require, fetch, HOME, std, os].join("")}', ''],
  ])('%s', async (text, wanted) => expect(await scripts.interpolate(text)).toBe(wanted));

  it('keeps any text of a variable as text', async () => {
    const texts = fc.string({ unit: fc.constantFrom(...'${}`"\'\\\n\0aé'.split('')) });
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        fc.pre(!text.includes('\\${'));
        await scripts.define('ANY', text);
        expect([await value('ANY'), await value('ANY + ""')]).toEqual([text, text]);
      }),
    );
  });

  it('finds expressions and faults without running anything', async () => {
    expect(expressionsIn('${a} \\${b} ${ } ${ {c: 1}.c }')).toEqual(['a', ' {c: 1}.c ']);
    expect(await checkSyntax('#!/bin/js\nwhile (true);')).toBeUndefined();
    expect(await checkSyntax('let a;\r\n\r\nlet b = ;')).toMatchObject({ line: 3 });
    expect(await checkSyntax('with (a) {}')).toMatchObject({
      message: expect.stringMatching(/Strict/),
    });
  });
});

describe('what lasts', () => {
  it('keeps output, and no declaration', async () => {
    const source = 'const a = 1; var b = 2; c = 3; output.add = (n) => a + b + n';
    await run(source);
    await run(source);
    expect(await value('[a, b, c, output.add(4)].join()')).toBe(',,,7');
    await run('Promise.resolve(5).then((n) => { output.later = n })');
    expect(await value('output.later')).toBe('5');
  });

  it('ends a variable with its scope, and lets none replace a global', async () => {
    await scripts.define('WHO', 'outer');
    await scripts.define('maestro', 'text');
    await run('output.who = WHO + ONLY; WHO = "changed"', { WHO: 'inner', ONLY: '!' });
    await failure(scripts.scoped(() => scripts.define('WHO', 'sub').then(() => value('null.x'))));
    scripts.copiedText = 'a\\\n';
    expect(await value('[output.who, WHO, ONLY, maestro.copiedText]+""')).toBe(
      'inner!,outer,,a\\\n',
    );
  });

  it('names the line of an error, in a function that an expression calls too', async () => {
    await run('// first\noutput.fail = () => {\n  throw new RangeError("no");\n}');
    expect(await failure(value('output.fail()'))).toBe(
      'SCRIPT_FAILED: js/main.js:3: RangeError: no',
    );
    expect(await failure(run('\nfaker.dragon().name()'))).toMatch(
      /main.js:2: .*no provider "dragon"/,
    );
  });
});

describe('limits', () => {
  it('stops a loop that catches errors, and goes on afterwards', async () => {
    const env = { THUMBWRIGHT_SCRIPT_TIMEOUT_MS: '100' };
    const source = 'output.kept = 1; for (;;) try { for (;;); } catch {}';
    expect(await failure(run(source, env))).toBe('TIMEOUT: js/main.js ran for over 100 ms');
    expect(await value('output.kept')).toBe('1');
    expect(await failure(run('', { THUMBWRIGHT_SCRIPT_TIMEOUT_MS: 'long' }))).toMatch(/^BAD_SUITE/);
  });

  it('bounds the stack, a result and the log', async () => {
    expect(await failure(run('(function f() { f() })()'))).toMatch(/too deeply/);
    expect(await failure(value('"x".repeat(2e6)'))).toMatch(/^TOO_LARGE/);
    await run(
      'console.log("a", {b: 1}); for (let i = 0; i < 300; i++) console.log("x".repeat(3e3))',
    );
    const logs = scripts.takeLogs();
    expect([logs[0], logs[1].length, logs.at(-1)]).toEqual([
      'a {b: 1}',
      2001,
      '… and 101 more lines',
    ]);
  });

  it.each([
    ['for (const all = [];;) all.push(new ArrayBuffer(1e7))', '30000', /^TOO_LARGE: .*128 MB/],
    ['(function f() { Promise.resolve().then(f); Promise.resolve().then(f) })()', '30', /^TIMEOUT/],
  ])('gives no more values after %s', async (source, ms, error) => {
    const own = await open();
    onTestFinished(() => own.close());
    await own.define('THUMBWRIGHT_SCRIPT_TIMEOUT_MS', ms);
    expect(await failure(value(source, own))).toMatch(error);
    expect(await failure(value('output.a', own))).toMatch(/the engine has stopped/);
  });

  it.each(['http.get(BASE + "/hang")', 'http.get(BASE); for (;;);'])(
    'cancels %s',
    async (source) => {
      const control = new AbortController();
      const own = await open(control.signal);
      onTestFinished(() => own.close());
      await own.define('BASE', base);
      server.once('request', () => setTimeout(() => control.abort(), 50));
      expect(await failure(value(source, own))).toMatch(/^CANCELLED/);
    },
  );
});

describe('http', () => {
  const echo = async (call) => JSON.parse(await value(`${call}.body`));

  it('sends methods, headers and bodies, and gives any status', async () => {
    const sent = await echo('http.post(BASE, {body: "é", headers: {"X-N": 1}})');
    expect(sent).toMatchObject({ method: 'POST', body: 'é', headers: { 'x-n': '1' } });
    expect(sent.headers['content-type']).toBeUndefined();
    for (const method of ['get', 'put', 'delete']) {
      expect((await echo(`http.${method}(BASE)`)).method).toBe(method.toUpperCase());
    }
    expect((await echo('http.request(BASE, {method: "PATCH", body: ""})')).method).toBe('PATCH');
    expect((await echo('http.post(BASE + "/to/here", {body: "a"})')).method).toBe('GET');
    const shape =
      'r = http.get(BASE + "/missing"); [r.ok, r.status, r.headers["x-twice"]].join(" ")';
    expect(await value(shape)).toBe('false 404 a, b');
  });

  it('uploads a file from beside the script, and none from outside the root', async () => {
    mkdirSync(join(folder, 'js'));
    writeFileSync(join(folder, 'note.txt'), 'the words');
    const upload = `const file = {filePath: FILE, mediaType: 'text/plain'};
      output.sent = http.post(BASE, {multipartForm: {kind: 3, file}}).body`;
    await run(upload, { FILE: '../note.txt' });
    const { headers, body } = JSON.parse(await value('output.sent'));
    const form = await new Response(body, { headers }).formData();
    const file = form.get('file');
    expect([form.get('kind'), file.name, file.type]).toEqual(['3', 'note.txt', 'text/plain']);
    expect(await file.text()).toBe('the words');
    const caught = `try { ${upload} } catch {}`;
    expect(await failure(run(caught, { FILE: '../../note.txt' }))).toMatch(/^POLICY_DENIED/);
  });

  it.each(['/closed', '/to/closed'])('fails on a refusal of %s that is caught', async (path) => {
    const source = `try { http.get(BASE + '${path}') } catch {} http.get(BASE + '/after')`;
    expect(await failure(run(source))).toMatch(/^POLICY_DENIED/);
    expect(requests.filter((each) => /^\/(closed|after)/.test(each))).toEqual([]);
  });

  it.each([
    ['http.get(BASE + "/drop?key=abc")', /GET http:[\d./:]+drop failed: other side closed$/],
    ['http.get(BASE + "/huge")', /over 5 MB/],
    ['http.get(MISSING + "/a")', /"undefined\/a" is not an http/],
    ['http.post(BASE, {body: {a: 1}})', /JSON.stringify/],
    ['http.get(BASE, {headers: {A: "one\\ntwo"}})', /the request is not valid$/],
  ])('lets a script catch the failure of %s', async (call, message) => {
    expect(await value(`try { ${call} } catch (error) { error.message }`)).toMatch(message);
  });

  it('learns the values that go by the name of a secret', async () => {
    await run(`
      const answer = http.post(BASE + '/login', {
        headers: {Authorization: 'Bearer hd-16234'},
        body: JSON.stringify({password: 'pw-42108'}),
      });
      console.log('got ' + answer.body, 'hd-16234 pw-42108 key-9000 login_password');
      output.page = {apiKey: 'key-9000', passwordField: 'login_password'};
      output.page.self = output.page;`);
    expect(scripts.takeLogs()).toEqual([
      'got {"user":{"name":"Robin","access_token":"***"}} *** *** *** login_password',
    ]);
  });
});

it('http takes an empty answer that names an encoding', async () => {
  expect(await value(`http.get('${base}/empty').status`)).toBe('204');
});

it("console has GraalJS's other methods", async () => {
  scripts.takeLogs();
  await run(`console.time('t'); console.group('a'); console.assert(true, 'b'); console.assert(0, 'c');
    console.count(); console.count(); console.groupEnd(); console.timeEnd('t')`);
  expect(scripts.takeLogs().join('|')).toMatch(
    /^a\|Assertion failed: c\|default: 1\|default: 2\|t: \d+ms$/,
  );
});

describe('faker', () => {
  it('is called as Datafaker is', async () => {
    expect(await value('faker.name().firstName() + faker.numerify("-##")')).toMatch(
      /^[A-Z]\w+-\d\d$/,
    );
    expect(await failure(value('faker.name().nick()'))).toMatch(/no "name.nick".*firstName/);
  });

  it.each([
    ["#{number.numberBetween '1' '3'}", /^[12]$/],
    ['#{Name.first_name} #{name.lastName}', /^[A-Za-z]+ [A-Za-z]+$/],
    ["#{bothify '?#''', 'true'}", /^[A-Z]\d'$/],
    ["#{regexify '(a|b){2}\\d{3}'}", /^[ab]{2}\d{3}$/],
    ["#{options.option '#{numerify ''#''}','x'}", /^[\dx]$/],
    ["#{internet.password '4','4','true','true'}", /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*\W).{4}$/],
    ["#{number.randomNumber '18'}", /^[1-9]\d{17}$/],
    ["#{date.birthday 'dd/MM/yyyy'}", /^\d\d\/\d\d\/\d{4}$/],
    ['#{internet.emailAddress}', /^[a-z]+\.[a-z]+@[a-z]+\.com$/],
  ])('expands %s', (expression, shape) => {
    for (let i = 0; i < 50; i++) expect(callFaker('expression', [expression])).toMatch(shape);
  });

  it('gives a value from every method, and refuses bad arguments', () => {
    const needed = /digits|Between|Double|option$|fixedString|sentences|paragraphs/;
    for (const [provider, methods] of Object.entries(PROVIDERS)) {
      for (const method of Object.keys(methods)) {
        const made = callFaker(`${provider}.${method}`, needed.test(method) ? [2, 3, 4] : []);
        expect(String(made), method).not.toMatch(/^$|undefined|NaN|\[object/);
      }
    }
    expect(() => callFaker('lorem.words', [1e9])).toThrow(/from 0 to/);
    expect(() => callFaker('expression', ['#{name.firstName'])).toThrow(/cannot read/);
  });
});

it('quotes no word of a text that JSON.parse refuses', async () => {
  await scripts.define('PHRASE', 'walnut river stone');
  const { message } = await scripts.interpolate('${JSON.parse(PHRASE)}').catch((error) => error);
  expect(message).toContain('unexpected token');
  expect(message).not.toContain('walnut');
});
