import { loadProject, openHost } from '@thumbwright/suite';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csvProject, folderWith } from '../../../test/suites.ts';
import { problemsOf, runOffDevice } from './support.ts';

const CLEAN = {
  'cases.csv': [
    ['test_case', 'test_step'],
    ['Sign in', 'Open'],
    ['Sign in', 'Fill in'],
  ],
  'modules.csv': [
    ['module_name', 'module_step', 'param_1', 'param_2'],
    ['Open', 'Launch App', 'com.example'],
    ['Fill in', 'Enter Text', '${name}', 'Zoë; "Z", Jr.'],
    ['Fill in', 'Enter Number', 'Code', '007'],
  ],
  'elements.csv': [
    ['Element_Name', 'Element_ID', 'Element_ID_2'],
    ['name', '//*[@text="Name"]', 'id:name'],
  ],
};

const SAVING = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t'),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom('utf8', 'utf8-bom', 'utf16le', 'utf16be', 'latin1'),
  shout: fc.boolean(),
  pad: fc.constantFrom('', ' '),
  blankRows: fc.boolean(),
  title: fc.boolean(),
  reversed: fc.boolean(),
});

function save([header, ...rows], { delimiter, end, encoding, shout, pad, blankRows, title }) {
  const cell = (text) => (/[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = [header.map((name) => (shout ? name.toUpperCase() : name)), ...rows].map((cells) =>
    cells.map((each) => pad + cell(each) + pad).join(delimiter),
  );
  const text = [...(title ? ['Sprint 12, regression', ''] : []), ...lines].join(
    blankRows ? end + delimiter + end : end,
  );
  if (encoding === 'utf8' || encoding === 'latin1') return Buffer.from(text, encoding);
  const marked = Buffer.from(`\ufeff${text}`, encoding === 'utf8-bom' ? 'utf8' : 'utf16le');
  return encoding === 'utf16be' ? marked.swap16() : marked;
}

async function meaningOf(folder) {
  const { cases, modules, elements, notices } = await loadProject(folder, openHost({}));
  const steps = (groups) =>
    groups.map(({ name, steps }) => [name, steps.map((step) => [step.keyword, ...step.params])]);
  return {
    cases: steps(cases),
    modules: steps([...modules.values()]),
    elements: [...elements],
    notices,
  };
}

const MEANING = {
  cases: [['Sign in', [['Open'], ['Fill in']]]],
  modules: [
    ['Open', [['Launch App', 'com.example']]],
    [
      'Fill in',
      [
        ['Enter Text', '${name}', 'Zoë; "Z", Jr.'],
        ['Enter Number', 'Code', '007'],
      ],
    ],
  ],
  elements: [['name', ['//*[@text="Name"]', 'id:name']]],
  notices: [],
};

test('a project means the same however it was saved', async () => {
  const property = fc.asyncProperty(SAVING, async (how) => {
    const turned = (rows) => rows.map((row) => rows[0].map((_, at) => row[at] ?? '').toReversed());
    const files = Object.entries(CLEAN).map(([name, rows]) => [
      name,
      save(how.reversed ? turned(rows) : rows, how),
    ]);
    expect(await meaningOf(folderWith(Object.fromEntries(files)))).toEqual(MEANING);
  });
  await fc.assert(property, { numRuns: 60 });
});

test('YAML means the same as CSV, and keeps numbers as they were written', async () => {
  const yaml = `Test Cases:
  - Sign in: [Open, Fill in]
Modules:
  Open:
    - Launch App com.example
  Fill in:
    - [Enter Text, '\${name}', 'Zoë; "Z", Jr.']
    - [Enter Number, Code, 007]
Elements:
  name: ['//*[@text="Name"]', 'id:name']
`;
  expect(await meaningOf(folderWith({ 'suite.yaml': yaml }))).toEqual(MEANING);
});

test('either kind of quote makes one cell in YAML, but an expression keeps its own', async () => {
  const steps = [`Enter Text 'Your name' "O'Neil"`, `Tap Don't display='2'`, `Evaluate x 'a b'`];
  const yaml = JSON.stringify({ 'Test Cases': { A: ['M'] }, Modules: { M: steps } });
  const [[, read]] = (await meaningOf(folderWith({ 'suite.yaml': yaml }))).modules;
  expect(read).toEqual([
    ['Enter Text', 'Your name', "O'Neil"],
    ['Tap', "Don't", 'display=2'],
    ['Evaluate', 'x', "'a b'"],
  ]);
});

test('the config gives the driver, the app and the filters, and says that OCR is local', async () => {
  const config = `driver_sources:
  - selenium: { enabled: false }
  - appium:
      enabled: true
      url: http://127.0.0.1:4723
      capabilities: { appPackage: com.example, appActivity: .Main }
text_detection:
  - google_vision: { enabled: true }
exclude: [B]
`;
  const folder = csvProject(
    { A: ['Sleep,0'], B: ['Sleep,0'] },
    { files: { 'config.yaml': config } },
  );
  expect((await loadProject(folder, openHost({}))).config).toMatchObject({
    source: { driver: 'appium', url: 'http://127.0.0.1:4723' },
    app: 'com.example/.Main',
    ocr: true,
  });
  const { cases, notices } = await runOffDevice(folder);
  expect(cases.map(({ name }) => name)).toEqual(['A']);
  expect(notices).toEqual([expect.stringContaining('local OCR')]);
});

describe('a mistake is located and explained before a device is opened', () => {
  test.each([
    [['Pres Element,OK'], /modules.csv:2: .*"Pres Element". Did you mean Press Element\?/],
    [['Sleep,0', 'Execute Module,Helpr'], /modules.csv:3: .*"Helpr". Did you mean Helper\?/],
    [['Press Element,${buton}'], /modules.csv:2: .*buton.*Did you mean .*button/],
    [['Execute Module,Ring'], /modules.csv:4: the modules form a cycle: "A" > "Ring" > "A"/],
    [['Enter Text,Email,${button}@example.com'], /modules.csv:2: \$\{button\} is not a whole cell/],
    [['Enter Text,Email,Flat,0'], /modules.csv:2: the step has too many cells. Quote/],
    [['Enter Text,Password,@:correct,horse'], /^(?![^]*horse)[^]*too many cells/],
    [['Press Element'], /modules.csv:2: element is missing/],
    [['Sleep,soon'], /modules.csv:2: .*"soon"/],
    [['Evaluate,x,__import__("os")'], /modules.csv:2: /],
    [['Press Element,"OK'], /line 2 opens a quote that never closes/],
  ])('%s', async (steps, expected) => {
    const modules = { Helper: ['Sleep,0'], Ring: ['Execute Module,A'] };
    const folder = csvProject({ A: steps }, { modules, elements: ['button,OK'] });
    expect(await problemsOf(folder)).toMatch(expected);
  });

  const SOUND = 'Test Cases: { A: [M] }\nModules: { M: [Sleep 0] }\n';
  test.each([
    [{ 'more.csv': 'test_case,test_step\nB,M,N' }, /more.csv:2: the row has more cells/],
    [
      { 'more.csv': 'test_case,test_step\nA,M' },
      /suite.yaml:1: the case "A" is also defined at more.csv:2/,
    ],
    [{ 'more.yaml': 'Test Case: { B: [M] }' }, /more.yaml:1: "Test Case" is not a section/],
    [{ 'more.yaml': 'Elements: { a: *nope }' }, /more.yaml:1: an alias has no anchor/],
  ])('no test is dropped for %j', async (files, expected) => {
    expect(await problemsOf(folderWith({ 'suite.yaml': SOUND, ...files }))).toMatch(expected);
  });

  test('broken YAML is not quoted, since its line may hold a secret', async () => {
    const said = await problemsOf(folderWith({ 'suite.yaml': 'Elements:\n  pw: @:hunter2\n' }));
    expect(said).toContain('suite.yaml:2: this is not valid YAML');
    expect(said).not.toContain('hunter2');
  });
});
