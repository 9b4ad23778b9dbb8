import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ThumbwrightError } from '@thumbwright/core';
import { loadProject, openHost } from '@thumbwright/suite';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { folderWith } from '../../../test/suites.ts';
import { loadWorkspace } from '../src/maestro/load/workspace.ts';

const host = openHost({});
const flow = (commands = '- back', header = '') =>
  `appId: com.example\n${header}---\n${commands}\n`;
const load = (files, path = '', options = {}) =>
  loadWorkspace(join(folderWith(files), path), host, options);
const loadOne = (text, files = {}) => load({ 'a.yaml': text, ...files }, 'a.yaml');
const namesOf = ({ ordered, others }) => [...ordered, ...others].map(({ name }) => name);
const problemsOf = (loading) =>
  loading.then(
    () => [],
    (error) => {
      expect(error.code).toBe('BAD_SUITE');
      return error.details.filter((line) => !line.startsWith('note: '));
    },
  );
const meaningOf = ({ type, written, label, optional, commands }) => ({
  [type.name]: written,
  ...(label && { label }),
  ...(optional && { optional }),
  ...(commands && { commands: commands.map(meaningOf) }),
});
const commandsOf = async (text) => (await loadOne(text)).others[0].commands.map(meaningOf);

const SUITE = 'Test Cases:\n  - One: [Go]\nModules:\n  - Go: [Sleep 1]\n';

describe('commands', () => {
  test('for another platform may have a script that does not parse here', async () => {
    const guarded = (platform) =>
      flow(`- runFlow:\n    when: { platform: ${platform} }\n    commands: [runScript: a.mjs]`);
    const files = { 'a.mjs': 'export function run() {}' };
    expect(await problemsOf(loadOne(guarded('Web'), files))).toEqual([]);
    expect(await problemsOf(loadOne(guarded('Web')))).toEqual([expect.stringMatching(/no file/)]);
    expect(await problemsOf(loadOne(guarded('Android'), files))).toEqual([
      expect.stringMatching(/^a.mjs:1: this is not valid JavaScript/),
    ]);
  });

  test('take every form that Maestro has', async () => {
    const text = flow(`
- hide keyboard
- action: back
- tapOn: Save
- tapOn: { id: ok, label: Confirm, optional: yes }
- repeat:
    times: \${count}
    commands:
      - eraseText: 3
- swipe: { start: '\${x}%, 1%', end: '2%, 3%' }
- scrollUntilVisible:
    element: { text: End, optional: true, label: The end }`);
    expect(await commandsOf(text)).toEqual([
      { hideKeyboard: {} },
      { back: {} },
      { tapOn: { text: 'Save' } },
      { tapOn: { id: 'ok' }, label: 'Confirm', optional: true },
      { repeat: { times: '${count}' }, commands: [{ eraseText: { charactersToErase: 3 } }] },
      { swipe: { start: '${x}%, 1%', end: '2%, 3%' } },
      { scrollUntilVisible: { element: { text: 'End' } }, optional: true },
    ]);
  });

  // The second column is what Jackson 2.17.1, which Maestro uses, gives for each.
  test.each([
    ['007', '7'],
    ['0123', '83'],
    ['089', '089'],
    ['1.50', '1.5'],
    ['1e3', '1000.0'],
    ['123456789.5', '1.234567895E8'],
    ['0x10', '16'],
    ['1_000', '1000'],
    ['+15551234567', '15551234567'],
    ['9007199254740993', '9007199254740993'],
    ['yes', 'true'],
    ['N', 'N'],
    ['2024-01-02', '2024-01-02'],
    ['12:30', '12:30'],
    ['10%', '10%'],
  ])('%s is %s to a selector and to inputText, and stays elsewhere', async (given, read) => {
    const commands = `- tapOn: ${given}\n- inputText: ${given}\n- setClipboard: ${given}\n- tapOn: "${given}"`;
    const { others, notices } = await loadOne(flow(commands, `env:\n  A: ${given}\n`));
    const texts = others[0].commands.map(({ written }) => String(written.text));
    expect([...texts, others[0].env.A]).toEqual([read, read, given, given, given]);
    expect(notices).toHaveLength(read === given ? 0 : 2);
  });

  test('a hook may have its list under commands', async () => {
    const { others } = await loadOne(flow('- back', 'onFlowStart:\n  commands: [scroll]\n'));
    expect(others[0].onStart.map(meaningOf)).toEqual([{ scroll: {} }]);
  });

  test.each([
    '- launchApp: { permissions: { photos: limited, location: always, all: "${STATE}" } }',
    '- repeat: { times: 99999, while: { visible: More }, commands: [back] }',
    '- swipe: { from: { id: list }, start: "1,2", end: "3,4" }',
  ])('%s loads, as in Maestro', async (command) => {
    expect(await problemsOf(loadOne(flow(command)))).toEqual([]);
  });

  test('launch arguments keep their types', async () => {
    const text = flow('- launchApp:\n    arguments: { a: 1, b: 1.5, c: on, d: "1", e: 2.0 }');
    const [{ launchApp }] = await commandsOf(text);
    expect(launchApp.arguments).toEqual({ a: 1, b: 1.5, c: true, d: '1', e: { '!!float': '2.0' } });
  });

  test('anchors in the header serve the commands, and a key beats a merged one', async () => {
    const header = 'shared:\n  ok: &ok { id: ok, index: 1 }\n';
    const text = flow('- tapOn: *ok\n- tapOn:\n    index: 2\n    <<: *ok', header);
    expect(await commandsOf(text)).toEqual([
      { tapOn: { id: 'ok', index: 1 } },
      { tapOn: { id: 'ok', index: 2 } },
    ]);
    expect((await loadOne(text)).notices).toEqual([]);
  });

  test('a quote or a bracket may go on at any indentation', async () => {
    const text = flow(
      '- tapOn: "one\ntwo"#why\n- tapOn: {\n  id: x\n}\n- back',
      'tags: [\na,\nb\n]\n',
    );
    const [{ tags, commands }] = (await loadOne(text)).others;
    expect(tags).toEqual(['a', 'b']);
    expect(commands.map(({ written, at }) => [written, at.line])).toEqual([
      [{ text: 'one two' }, 7],
      [{ id: 'x' }, 9],
      [{}, 12],
    ]);
  });

  test.each([
    [flow('- tapOn:\n    id: a\n    id: b'), 'a.yaml:5: "id" is also on line 4'],
    [flow('- tapOn: Order #12\n- tapOn: A # why'), 'a.yaml:3: YAML takes what follows #'],
    [flow('- back', 'URL: x\n'), 'a.yaml:2: the key "URL" is not read'],
    [flow('- tapOn: “Save”'), 'a.yaml:3: curly quotes'],
    [flow('- back\n---\n- back'), 'a.yaml:5: what follows a second --- is not run'],
    [flow('- back', 'owner: me\n'), 'a.yaml:2: the key "owner" is not read'],
    [flow('- assertVisible:\n    id: a\n    repeat: 2'), 'a.yaml:5: "repeat" does nothing here'],
    [flow('- swipe:\n    direction: UP\n    speed: 40'), 'a.yaml:5: "speed" does nothing here'],
    [flow('- tapOn:\n    id: a\n    text:'), 'a.yaml:5: "text" has no value'],
    [flow('- inputText: ${a + "$"}'), 'a.yaml:3: a ${ that has no }, or holds a $'],
  ])('what is passed over is noted: %j', async (text, notice) => {
    expect((await loadOne(text)).notices).toEqual([expect.stringContaining(notice)]);
  });
});

describe('a faulty flow', () => {
  test.each([
    ['', /^a.yaml:1: the file is empty/],
    ['- launchApp\n', /^a.yaml:1: the flow has no header/],
    ['name: A\n---\n- back\n', /^a.yaml:1: the header has no appId/],
    ['appId: a.b\n', /^a.yaml:1: the flow has no commands/],
    ['appId: a.b\n- launchApp\n', /^a.yaml:2: .* Put a line of --- between/],
    ['appId:a.b\n---\n- back\n', /^a.yaml:1: no space follows the colon/],
    ['appId:\u00a0a.b\nname: A\n---\n- back\n', /^a.yaml:1: .*a no-break space/],
    ['url: https://example.com\n---\n- back\n', /^a.yaml:1: .* a desktop browser/],
    [flow('- back', 'onFlowStrat:\n  - back\n'), /^a.yaml:2: .* Did you mean onFlowStart\?/],
    [flow('- back', 'tag: [a]\n'), /^a.yaml:2: .* Did you mean tags\?/],
    [flow('- back', 'tags: a, b\n'), /^a.yaml:2: "tags" is not a list/],
    [flow('- back', 'env:\n  A:\n'), /^a.yaml:3: "A" has no value/],
    [flow('- back', 'jsEngine: rhino\n'), /^a.yaml:2: there is no Rhino/],
    [flow('back'), /^a.yaml:3: .* must be a list of commands/],
    [flow('- tapon: A'), /^a.yaml:3: "tapon" is not a command. Did you mean tapOn\?/],
    [flow('- zzz'), /^a.yaml:3: "zzz" is not a command. Write one such as launchApp/],
    [flow('- sleep: 5'), /^a.yaml:3: .* Did you mean extendedWaitUntil or/],
    [flow('- assertVisible: { id: a, timeout: 5 }'), /^a.yaml:3: .* Use extendedWaitUntil/],
    [flow('- launchApp:\n    permissions:\n      camera: alow'), /^a.yaml:5: .* mean allow\?/],
    [flow('- setPermissions:\n    permissions:\n      camra: deny'), /^a.yaml:5: .* mean camera\?/],
    [flow('- tapOn'), /^a.yaml:3: tapOn needs more/],
    [flow('- launchApp:'), /^a.yaml:3: launchApp has no value. Remove the colon/],
    [flow('- tapOn: ~'), /^a.yaml:3: tapOn has no value/],
    [flow('- tapOn: A\n  optional: true'), /^a.yaml:4: "optional" stands beside tapOn. Indent/],
    [flow('- tapOn:\n  id: a'), /^a.yaml:4: "id" stands beside tapOn. Indent/],
    [flow('- tapOn: A\n  tapOn: B'), /^a.yaml:4: .* Start each command with a dash/],
    [flow('- tapOn:\n\tid: a'), /^a.yaml:4: .* Indent with spaces/],
    [flow('- tapOn: "\\d+"'), /^a.yaml:3: .* Use single quotes/],
    [flow('- tapOn: "A\n- tapOn: "B"'), /^a.yaml:3: .*a quote is not closed/],
    [flow('- tapOn: *A'), /^a.yaml:3: an alias has no anchor/],
    [flow('- tapOn: &a\n    below: *a'), /^a.yaml:4: an alias has no anchor/],
    [flow('- tapOn: [A]'), /^a.yaml:3: text of tapOn is not a text. Quote/],
    [
      flow('- tapOn:\n    id: a\n    below:\n      txet: b'),
      /^a.yaml:6: below of tapOn has no key "txet". Did you mean text\?/,
    ],
    [flow('- tapOn:\n    id: a\n    index: first'), /^a.yaml:5: index of tapOn is not a number/],
    [
      flow('- tapOn:\n    id: a\n    enabled: maybe'),
      /^a.yaml:5: enabled of tapOn is not true or false/,
    ],
    [flow('- tapOn:\n    traits: round'), /^a.yaml:4: traits .* long-text/],
    [flow('- swipe:\n    direction: UPP'), /^a.yaml:4: direction of swipe .* Did you mean UP\?/i],
    [flow('- swipe:\n    direction: UP\n    duraton: 9'), /^a.yaml:5: .* Did you mean duration\?/],
    [flow('- setLocation:\n    latitude: 1'), /^a.yaml:3: longitude of setLocation is missing/],
    [flow('- assertTrue: ${1 +}'), /^a.yaml:3: a \$\{…\} is not valid JavaScript/],
    [flow('- runFlow:\n    env: { A: b }'), /^a.yaml:3: runFlow has nothing to run/],
    [flow('- runFlow: a.yml'), /^a.yaml:3: there is no file "a.yml". Did you mean a.yaml\?/],
    [flow('- runFlow: ${name}.yaml'), /^a.yaml:3: .* cannot hold \$\{…\}/],
    [flow('- runFlow: ./a.yaml'), /^a.yaml:3: a flow calls itself/],
    [flow('- addMedia: [b.png]'), /^a.yaml:3: there is no file "b.png"/],
    [flow('- assertVisible:\n    template: b.png'), /^a.yaml:3: there is no file "b.png"/],
  ])('%j is refused once, with its line', async (text, problem) => {
    expect(await problemsOf(loadOne(text))).toEqual([expect.stringMatching(problem)]);
  });

  test('every problem is reported at once, also those of subflows and scripts', async () => {
    const files = {
      'a.yaml': flow('- bak\n- runFlow: parts/b.yaml\n- runFlow: parts/b.yaml'),
      'c.yaml': flow('- retry:\n    commands:\n      - scrol'),
      'parts/b.yaml': flow('- runScript: b.js\n- runFlow: ../a.yaml'),
      'parts/b.js': 'output.a = 1;\nif (\n}',
    };
    expect(await problemsOf(load(files))).toEqual([
      expect.stringMatching(/^a.yaml:3: .* back\?/),
      expect.stringMatching(/^parts\/b.js:3: this is not valid JavaScript/),
      expect.stringContaining(
        'parts/b.yaml:4: a flow calls itself: a.yaml → parts/b.yaml → a.yaml',
      ),
      expect.stringMatching(/^c.yaml:5: .* scroll\?/),
    ]);
  });

  test.each([
    flow('- inputText:hunter2'),
    flow('- inputText hunter2'),
    flow('- inputTxt:hunter2'),
    flow('- inputText: "hunter2'),
    flow('- inputText: hunter2: x'),
    flow('- inputText: {hunter2: x}'),
    flow('- inputText: {hunter2}'),
    flow('- inputText: [hunter2]'),
    flow('- inputText: *hunter2'),
    flow('- inputText: !hunter2'),
    flow('- inputText: @hunter2'),
    flow('- inputText: ${a hunter2}'),
    flow('- inputText:\n- hunter2'),
    flow('- inputText: a\n  hunter2: b'),
    flow('- back', 'env:\n  PIN: ${a hunter2}\n'),
    flow('- back', 'env:\n  PIN:hunter2\n'),
    flow('- back', 'env: { PIN:hunter2 }\n'),
    flow('- back', 'env:\n  - PIN=hunter2\n'),
    flow('- runFlow:\n    commands: []\n    env:\n      PIN: {hunter2}'),
    flow('- runFlow:\n    commands: []\n    env: { PIN=hunter2 }'),
  ])('%j is refused without its secret', async (text) => {
    const error = await loadOne(text).catch((thrown) => thrown);
    expect(error.code).toBe('BAD_SUITE');
    expect(error.details.join()).not.toContain('hunter2');
  });

  test('with very many problems is not checked to its end', async () => {
    const error = await loadOne(flow('- zzz\n'.repeat(1000))).catch((thrown) => thrown);
    expect(error.message).toContain('200 problems');
    expect(error.details.slice(-2)).toEqual([
      expect.stringMatching(/^note: the commands are addMedia, .* tapOn, /),
      'note: the check of commands ends at 200 problems',
    ]);
  });

  test('what is past a limit is refused', async () => {
    const levels = [...Array(30).keys()];
    const aliases = levels.map((n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('');
    const calls = (step) =>
      Object.fromEntries([...Array(60).keys()].map((n) => [`${n}.yaml`, flow(step(n))]));
    const twice = calls((n) => (n < 30 ? `- runFlow: ${n + 1}.yaml\n`.repeat(2) : '- back'));
    const chain = calls((n) => `- runFlow: ${n + 1}.yaml`);
    for (const [loading, cause] of [
      [() => loadOne(flow('- back', `k: &a0 x\n${aliases}`)), 'over 200000 values'],
      [
        () => loadOne(flow(`- tapOn: ${'['.repeat(200)}${']'.repeat(200)}`)),
        'nested over 100 deep',
      ],
      [() => loadOne(flow('- back\n'.repeat(150_000))), 'over 1 MB'],
      [() => load(twice, '0.yaml'), 'over 100000 commands'],
      [() => load(chain, '0.yaml'), 'nested over 50 deep'],
      [
        () => load({ 'a.yaml': flow(), 'config.yaml': `flows: "${'*a'.repeat(20)}"` }),
        'over 8 wildcards',
      ],
    ]) {
      expect((await problemsOf(loading()))[0]).toContain(cause);
    }
  });

  test('a file that the host denies is not read', async () => {
    const folder = folderWith({
      'in/a.yaml': flow('- runScript: ../b.js\n- runFlow: ../b.yaml'),
      'b.js': '(',
      'b.yaml': '',
    });
    symlinkSync(join(folder, 'b.yaml'), join(folder, 'in/link.yaml'));
    const locate = async (path) => {
      if (path.startsWith(join(folder, 'in')) && !path.endsWith('link.yaml')) return path;
      throw new ThumbwrightError('POLICY_DENIED', 'outside', 'Stay inside.');
    };
    const error = await loadWorkspace(join(folder, 'in'), { ...host, locate }).catch(
      (thrown) => thrown,
    );
    expect(error.code).toBe('POLICY_DENIED');
    expect(error.details).toEqual(
      ['link.yaml:1', 'a.yaml:3', 'a.yaml:4'].map((at) => `${at}: outside. Stay inside.`),
    );
  });
});

describe('a workspace', () => {
  const FILES = {
    'a.yaml': flow('- runFlow: x/shared.yaml', 'tags: [smoke]\n'),
    'b.yml': flow('- runFlow: x/shared.yaml', 'name: Bee\ntags: [smoke, slow]\n'),
    'x/shared.yaml': flow(),
    'x/y (old)/d_test.yaml': flow(),
  };
  const withConfig = (config, options?) => load({ ...FILES, 'config.yaml': config }, '', options);

  test('runs its top folder, reads a subflow once, and names the flows that do not run', async () => {
    const workspace = await load(FILES);
    const [a, b] = workspace.others;
    expect(namesOf(workspace)).toEqual(['a', 'Bee']);
    expect(a.commands[0].flow).toBe(b.commands[0].flow);
    expect(workspace.notices).toEqual([
      expect.stringMatching(/do not: x\/y \(old\)\/d_test.yaml$/),
    ]);
  });

  test.each([
    ['flows: "**"', {}, ['a', 'Bee', 'shared', 'd_test']],
    ['flows: ["**/*"]', {}, ['shared', 'd_test']],
    ['flows: ["**_test.yaml"]', {}, ['d_test']],
    ['flows: ["x/y (old)/*", "{a,z}.yaml"]', {}, ['a', 'd_test']],
    ['flows: ["**", "!x/*"]', {}, ['a', 'Bee', 'd_test']],
    ['includeTags: smoke', { excludeTags: ['slow'] }, ['a']],
    ['includeTags: [none]', { includeTags: ['slow'] }, ['Bee']],
    ['executionOrder:\n  flowsOrder: [Bee, a]', {}, ['Bee', 'a']],
  ])('%j with %j chooses %j', async (config, options, names) => {
    expect(namesOf(await withConfig(config, options))).toEqual(names);
  });

  test.each([
    ['flows: ["!a.yaml"]', /^config.yaml:1: flows only says what to leave out/],
    ['flows: [c.yaml]', /^config.yaml:1: the patterns of flows choose no flow/],
    ['flows:\n  - *.yaml', /^config.yaml:2: .* quote a text that starts with \*/],
    ['includeTags: [smok]', /^the tags choose no flow .* Did you mean smoke\?/],
    ['excludeTag: [slow]', /^config.yaml:1: .* Did you mean excludeTags\?/],
    ['executionOrder:\n  flowsOrder: [Be, a]', /^config.yaml:2: .* Did you mean Bee\?/],
  ])('%j is refused', async (config, problem) => {
    expect(await problemsOf(withConfig(config))).toEqual([expect.stringMatching(problem)]);
  });

  test('reads its settings, and notes those that it cannot follow', async () => {
    const workspace = await withConfig(`flows: ['*']
testOutputDir: out
baselineBranch: main
executionOrder: { continueOnFailure: no, flowsOrder: [Bee, gone, a] }
platform:
  android: { disableAnimations: true }
  ios: { disableAnimations: true }`);
    expect(workspace).toMatchObject({
      output: 'out',
      continueOnFailure: false,
      disableAnimations: true,
      ordered: [{ name: 'Bee' }],
      others: [{ name: 'a' }],
      notices: ['Maestro Cloud', 'iOS', 'the order ends here'].map((text) =>
        expect.stringContaining(text),
      ),
    });
  });

  test('names the flows that it leaves out, whose faults stop nothing', async () => {
    const files = {
      'a.yaml': flow(),
      'draft.yaml': flow('- toDo', 'tags: [wip]\n'),
      'web.yaml': 'url: https://example.com\n---\n- launchApp',
      'config.yaml': 'excludeTags: wip\nexecutionOrder: { flowsOrder: [web, a] }',
    };
    expect(await load(files)).toMatchObject({
      ordered: [{ name: 'a' }],
      others: [],
      notices: [expect.stringContaining('draft.yaml'), expect.stringContaining('web.yaml')],
    });
  });

  test('is found in .maestro, by its config, or with another config', async () => {
    const project = {
      'pubspec.yaml': 'name: app',
      'builder.yml': 'appId: a.b',
      '.maestro/a.yaml': flow(),
    };
    expect(namesOf(await load(project))).toEqual(['a']);
    const beside = await load({
      '.maestro/a.yaml': flow(),
      'b.yaml': flow(),
      'config.yaml': 'flows: "*"',
    });
    expect(beside.notices).toEqual([expect.stringContaining('.maestro is not run')]);
    const files = { ...FILES, 'config.yaml': 'flows: a.yaml', 'ci.yaml': 'includeTags: slow' };
    expect(namesOf(await load(files, 'config.yaml'))).toEqual(['a']);
    expect(namesOf(await load(files, 'ci.yaml'))).toEqual(['Bee']);
    const folder = folderWith(files);
    expect(namesOf(await loadWorkspace(folder, host, { config: join(folder, 'ci.yaml') }))).toEqual(
      ['Bee'],
    );
  });

  test('with flows only in subfolders, or with another file among them, says so', async () => {
    expect(await problemsOf(load({ 'x/a.yaml': flow() }))).toEqual([
      expect.stringContaining('Name the folder of x/a.yaml'),
    ]);
    expect(await problemsOf(load({ 'a.yaml': flow(), 'data.yaml': 'users: []' }))).toEqual([
      expect.stringMatching(/^data.yaml:1: this is not a flow/),
    ]);
  });
});

describe('a keyword suite', () => {
  test.each([
    [{ 'a.yaml': SUITE }, ''],
    [{ 'cases.csv': 'test_case,test_step\nOne,Go', '.maestro/a.yaml': flow() }, ''],
    [{ 'a.yaml': `appId: a.b\n---\n${SUITE}` }, 'a.yaml'],
    [{ 'a.yaml': SUITE, 'config.yaml': 'include: [One]' }, 'config.yaml'],
    [{ 'x/a.yaml': SUITE, 'data.yaml': '- back\n', 'config.yaml': 'flows: a' }, ''],
    [{ 'a.yaml': 'Test Cases: [\n' }, 'a.yaml'],
  ])('%j is not taken for flows', async (files, path) => {
    expect(await load(files, path)).toBeUndefined();
  });

  test("a flow whose variables look like a suite's sections is a flow", async () => {
    const text = flow('- back', 'env:\n  API: x\nproperties:\n  testCase: T-1\n');
    expect(namesOf(await load({ 'a.yaml': text }))).toEqual(['a']);
  });

  test('and flows in one folder each name the other', async () => {
    const folder = folderWith({
      'suite.yaml': SUITE,
      'a.yaml': flow(),
      'config.yaml': 'flows: "*"',
    });
    expect(await loadWorkspace(folder, host)).toBeUndefined();
    expect((await loadProject(folder, host)).notices).toContainEqual(
      expect.stringContaining("Maestro's flows: a.yaml"),
    );
    const workspace = await loadWorkspace(join(folder, 'config.yaml'), host);
    expect(namesOf(workspace)).toEqual(['a']);
    expect(workspace.notices).toEqual([expect.stringContaining('not run: suite.yaml')]);
  });
});

describe('any flow', () => {
  const TEXT = fc.oneof(
    fc.stringMatching(/^[\w :#'"*&!%@[\]{},.é日-]{1,12}$/),
    fc.constantFrom('007', 'yes', '~', '1e3', '---'),
  );
  const COMMAND = fc.oneof(
    fc.record({
      tapOn: fc.record({ text: TEXT, below: fc.record({ id: TEXT }), index: fc.nat(9) }),
    }),
    fc.record({ inputText: fc.record({ text: TEXT }) }),
  );
  const SAVING = fc.record({
    end: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom('utf8', 'utf16le'),
    start: fc.constantFrom('', '\ufeff', '---\n', '\ufeff# A comment\n\n---\n'),
    finish: fc.constantFrom('', '---\n', '...\n', '\n# The end'),
    collectionStyle: fc.constantFrom('block', 'flow'),
    defaultStringType: fc.constantFrom('QUOTE_DOUBLE', 'QUOTE_SINGLE'),
    indent: fc.integer({ min: 2, max: 6 }),
  });

  test('means the same however it is saved', async () => {
    const property = fc.asyncProperty(
      fc.array(COMMAND, { minLength: 1, maxLength: 4 }),
      SAVING,
      async (commands, { end, encoding, start, finish, ...style }) => {
        const list = stringify([...commands, commands[0]], { ...style, defaultKeyType: 'PLAIN' });
        const bytes = Buffer.from((start + flow(list) + finish).replaceAll('\n', end), encoding);
        expect(await commandsOf(bytes)).toEqual([...commands, commands[0]]);
      },
    );
    await fc.assert(property, { numRuns: 30 });
  });

  test('that is damaged loads, or is refused with a line and in plain words', async () => {
    const whole = flow(
      '- launchApp:\n    arguments: { a: 1 }\n- repeat:\n    while: { visible: &a A }\n    commands:\n      - swipe: { from: *a, direction: UP }\n- tapOn:\n    id: "b"\n    index: ${n}\n- pressKey: Enter',
      'tags: [a]\nenv:\n  A: b\n',
    );
    const start = whole.indexOf('- launchApp');
    const edit = fc.tuple(
      fc.integer({ min: start, max: whole.length }),
      fc.nat(8),
      fc.constantFrom(
        '',
        '\n',
        ' ',
        ': ',
        '- ',
        '"',
        '[',
        '{}',
        '[]',
        '~',
        '\t',
        '*',
        '<<: ',
        '__proto__',
      ),
    );
    const property = fc.asyncProperty(
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      async (edits) => {
        const text = edits.reduce(
          (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
          whole,
        );
        for (const problem of await problemsOf(loadOne(text))) {
          expect(problem).toMatch(/^a\.yaml:\d+: .+\. .+[.?]$/);
          expect(problem).not.toMatch(/Invalid (input|option)|received|undefined|as a bug/);
        }
      },
    );
    await fc.assert(property, { numRuns: 80 });
  });
});
