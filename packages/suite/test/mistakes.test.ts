// What a careless author writes must be refused with its file and line, or mean what it looks like.
import { ThumbwrightError } from '@thumbwright/core';
import { loadProject, openHost } from '@thumbwright/suite';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csvProject, folderWith, yamlProject } from '../../../test/suites.ts';
import { cell as exported, table } from '../src/export/csv.ts';
import { readStepLine } from '../src/project/step-line.ts';
import { plainOf } from '../src/step/cells.ts';
import { fakeDevice, outputsOf, problemsOf, runOffDevice } from './support.ts';

const cellsOf = async (folder) => {
  const { modules } = await loadProject(folder, openHost({}));
  return [...modules.values()][0].steps[0].params;
};
const runCase = async (steps, more) =>
  (await runOffDevice(csvProject({ Case: steps }, more))).cases[0];

describe('words never spill into another parameter', () => {
  test.each([
    ['Assert Presence Room 101', 'timeout'],
    ['Assert Presence contains=Gate 12', 'timeout'],
    ['Validate Screen Done|Step 2', 'timeout'],
    ['Press Element Track 3', 'repeat'],
    ['Press Element element=Track 3', 'repeat'],
    ['Press Element Track ${n}', 'repeat'],
    ['Tap Level 2', 'count'],
    ['Get Text Seat 4', 'index'],
    ['Wait For Card disabled', 'state'],
    ['Select Dropdown Option Size EU 42', 'timeout'],
    ['Assert Equality Paid Paid twice', 'event_name'],
    ['Assert Equality "Paid" "Paid" twice', 'event_name'],
    ['Scroll down 3', 'event_name'],
    ['Launch App Photo Editor', 'app_activity'],
  ])('YAML: %s', async (step, name) => {
    expect(await problemsOf(yamlProject([step], 'n: 2'))).toMatch(
      new RegExp(`suite.yaml:5: cell \\d could be the ${name}, .* write ${name}= before`),
    );
  });

  test.each([
    'Assert Equality,7,7,25',
    'Assert Equality,Dear,Dear, Sir',
    'Enter Text Direct,Lee,Ann',
    'Enter Text,Amount,1,000,000',
    'Enter Text,Seats,10,11,12',
    'Assert Presence,contains=Total 1,250',
    'Press Keycode,CTRL,A',
    'Press By Coordinates,5,5,1,2',
  ])('CSV: %s', async (step) => {
    expect(await problemsOf(csvProject({ A: [step] }))).toMatch(/modules.csv:2: .*Quote a value/);
  });

  test('cells whose ends are clear still go in order', async () => {
    const lines = [
      'Assert Presence "Room 101" 5 all',
      'Assert Presence Room timeout=5',
      'Assert Presence ${n} 5',
      'Press Element id:plus 3',
      'Press Element com.example:id/plus 3',
      'Press Element //node[@text="a b"] 3',
      'Is Element Pay disabled 5',
      'Drag Key Chest',
      'Launch App com.example .Main',
      'Sleep 1 #seconds',
      'Press Element OK # the first one',
      'Capture Screenshot home',
    ];
    const rows = [
      'Assert Presence,Room,5,any,room_shown,false',
      'Press Element,Track,3',
      'Press Keycode,4,went_back',
      'Enter Text,Seats,10,0,50,100,50',
      'Assert Equality,7,7,event_name=same',
    ];
    for (const folder of [yamlProject(lines, 'n: 2'), csvProject({ A: rows })])
      expect(await problemsOf(folder)).toBe('no problem');
  });

  test('the items of a loop are not taken for more variables', async () => {
    const looping = (cells, step) =>
      problemsOf(csvProject({ A: [`Run Loop,M,${cells}`] }, { modules: { M: [step] } }));
    expect(await looping('who,kim,lou,max', 'Tap,${who}')).toContain(
      'modules.csv:2: no step uses a variable of the loop',
    );
    expect(await looping('who,kim,pet,cat', 'Drag,${who},${pet}')).toBe('no problem');
    expect(await looping('who,kim|lou,pet,cat|dog', 'Tap,${who}')).toBe('no problem');
  });

  test('no piece of a password is quoted in a refusal', async () => {
    const said = await problemsOf(yamlProject(['Enter Text Password "tangerine sky']));
    expect(said).toContain('suite.yaml:5: a quote does not close');
    const checked = await problemsOf(
      yamlProject([
        'Enter Text Direct @:tangerine sky',
        'Enter Text Password tangerine sky=blue',
        'Entr Text Password tangerine',
        'Fill Password tangerine',
      ]),
    );
    expect(checked).toMatch(/4 problems[^]*Did you mean Enter Text/);
    expect(said + checked).not.toMatch(/tangerine|sky/);
  });
});

test('an unmarked password is not reported by the steps that hand it on', async () => {
  const steps = [
    "Evaluate,word,'lychee-9'",
    'Enter Text,Password,${word}',
    'Run Loop,Try,password,guava-1|guava-2',
  ];
  const result = await runCase(steps, { modules: { Try: ['Enter Text Direct,${password}'] } });
  expect(result.steps).toHaveLength(5);
  expect(JSON.stringify(result)).not.toMatch(/lychee|guava/);
});

test('nor is one that the run never comes to type', async () => {
  const modules = { Try: ['Enter Text,Password,${attempt}'] };
  const steps = [
    'Run Loop,Try,attempt,guava-1|guava-2',
    "Evaluate,attempt,'lychee-9'",
    'Run Loop,Try,attempt,guava-3',
    "Evaluate,town,'Lisbon'",
  ];
  const said = JSON.stringify(
    await runOffDevice(csvProject({ A: steps }, { modules }), { dryRun: true }),
  );
  expect(said).toContain('Lisbon');
  expect(said).not.toMatch(/lychee|guava/);
});

test("a field's id can make its text a secret, and its app's package cannot", async () => {
  const steps = [
    "Evaluate,town,'Lisbon'",
    'Enter Text,com.token.wallet:id/city,${town}',
    "Evaluate,word,'lychee-9'",
    'Enter Text,com.example:id/api_token,${word}',
  ];
  const said = JSON.stringify(await runOffDevice(csvProject({ A: steps }), { dryRun: true }));
  expect(said).toContain('Lisbon');
  expect(said).not.toContain('lychee');
});

describe('text is read as it was meant', () => {
  test.each([
    ['Enter Text Note "Flat #4, rear" # a remark', ['Note', 'Flat #4, rear']],
    ["Enter Text 'Ticket #' 'a # b'", ['Ticket #', 'a # b']],
    ['Press Element //*[@text="No #2"]', ['//*[@text="No #2"]']],
    ['Enter Text Password @:"two words"', ['Password', '@:two words']],
    ['Enter Text Size 15" # inches', ['Size', '15"']],
  ])('YAML: %s', async (step, cells) => {
    expect(await cellsOf(yamlProject([step]))).toEqual(cells);
  });

  test('a value that YAML would cut at a # is refused', async () => {
    expect(await problemsOf(yamlProject(['Assert Presence Ticket #77']))).toContain(
      'suite.yaml:5: YAML would cut the step at its #',
    );
    expect(await problemsOf(yamlProject(['Sleep 0'], 'ticket: Ticket #77'))).toContain(
      'suite.yaml:7: YAML would cut the value at its #',
    );
  });

  test('quoted cells survive whatever they hold, on either side of a #', async () => {
    const word = fc.stringMatching(/^[a-z #',=.]{1,8}$/);
    const property = fc.property(word, word, (first, second) => {
      const line = `Enter Text "${first}" "${second}"`;
      const cut = line.search(/ +#|$/);
      const { params } = readStepLine(line.slice(0, cut), line.slice(cut));
      expect(params).toEqual([first, second]);
    });
    await fc.assert(property, { seed: 7 });
  });

  test.each(['ACME\\tara', 'acme\\rob', 'ACME\\nina', 'D:\\notes', '\\\\nas\\docs', '@:pa\\tss'])(
    'CSV: %s is refused',
    async (text) => {
      const said = await problemsOf(csvProject({ A: [`Enter Text,User,${text}`] }));
      expect(said).toContain('modules.csv:2: a backslash in a cell could be itself');
      expect(said).not.toContain(text);
    },
  );

  test.each([
    ['ACME\\\\tara', 'ACME\\tara'],
    ['ACME\\sam', 'ACME\\sam'],
    ['Dear Ann\\nthank you', 'Dear Ann\nthank you'],
    ['Ann\\t', 'Ann\t'],
  ])('CSV: %s is read', async (text, value) => {
    expect(await cellsOf(csvProject({ A: [`Enter Text,User,${text}`] }))).toEqual(['User', value]);
  });

  test('whatever an export writes is read back', async () => {
    const text = fc.stringMatching(/^[\\ntrA:"\t #,]{1,8}$/);
    const property = fc.asyncProperty(text, async (value) => {
      const rows = [['M', 'Enter Text Direct', exported(value)]];
      const folder = folderWith({
        'cases.csv': 'test_case,test_step\nA,M',
        'modules.csv': table(['module_name', 'module_step', 'param_1'], rows),
      });
      expect((await cellsOf(folder)).map(plainOf)).toEqual([value]);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

const SOUND =
  'Test Cases: { A: [Check] }\nModules: { Check: [Sleep 0] }\nElements: { head: Cart }\n';
const beside = (files) => problemsOf(folderWith({ 'a.yaml': SOUND, ...files }));
const MODULES = 'module_name,module_step,param_1';

describe('a name that could mean two things is refused, with both locations', () => {
  test.each([
    [{ 'b.yaml': 'Elements:\n  head: Orders' }, 'b.yaml:2: the element "head"', 'a.yaml:3'],
    [{ 'b.csv': 'Element_Name,Element_ID\nHead,Orders' }, 'b.csv:2: the element', 'a.yaml:3'],
    [{ 'b.csv': `${MODULES}\ncheck,Sleep,1` }, 'b.csv:2: the module "check"', 'a.yaml:2'],
    [{ 'b.csv': `${MODULES}\nPay,Sleep,1\nPAY,Sleep,2` }, 'b.csv:3: the module', 'b.csv:2'],
    [{ 'b.yaml': 'Modules:\n- M: [Sleep 1]\n- M: [Sleep 2]' }, 'b.yaml:3: the module', 'b.yaml:2'],
  ])('%j', async (files, second, first) => {
    expect(await beside(files)).toMatch(new RegExp(`${second}.* is also defined at ${first}`));
  });

  test('so are two pictures of one name, and a module that reads as a keyword', async () => {
    const files = { 'day/go.png': '', 'night/go.png': '' };
    expect(await problemsOf(csvProject({ A: ['Tap,go.png'] }, { files }))).toMatch(
      /modules.csv:2: the picture "go.png" could be day.go.png and night.go.png/,
    );
    expect(await problemsOf(csvProject({ A: ['Tap,day/go.png'] }, { files }))).toBe('no problem');
    const yaml = 'Test Cases: { B: [M] }\nModules:\n  M: [Tap Pay]\n  Tap Pay: [Tap Pay, Sleep 0]';
    expect(await beside({ 'b.yaml': yaml })).toContain('b.yaml:3: "Tap Pay" is both a module');
  });

  test('the same definition twice, and fallbacks within a file, are no conflict', async () => {
    const files = {
      'b.yaml': 'Modules: { Check: [Sleep 0] }\nElements: { head: Cart }',
      'c.csv': 'Element_Name,Element_ID\nok,OK\nok,id:ok',
      'd.csv': 'test_case,test_step\nPay now,Check\nPay\u00a0now,Check',
    };
    expect(await beside(files)).toBe('no problem');
  });
});

test.each([
  [{ 'b.yaml': 'Test Cases: { B: [Enter Text Password quince] }' }, 'That is a keyword'],
  [{ 'b.yaml': 'Test Cases: { B: ["Fill @:quince"] }' }, 'there is no module "Fill …"'],
  [{ 'b.csv': `${MODULES}\nM;Enter Text;Password;quince` }, 'b.csv:2: "M…" has no module_step'],
  [{ 'b.csv': `${MODULES}\nEnter Text Password quince` }, '"Enter Text …" has no module_step'],
  [{ 'b.csv': `${MODULES}\nEnter Text Direct,quince` }, 'b.csv:2: the row starts with a keyword'],
  [
    { 'b.csv': 'Element_Name,Element_ID\npw=quince', 'c.yaml': 'Test Cases: { B: [Gone] }' },
    'b.csv:2: "pw…" has no Element_ID',
  ],
])('a password in a row that is out of place is not quoted: %j', async (files, expected) => {
  const said = await beside(files);
  expect(said).toContain(expected);
  expect(said).not.toContain('quince');
});

describe('no row is dropped', () => {
  const around = (...rows) => ({
    'b.csv': [MODULES, 'Checkout,Sleep,0', ...rows].join('\n'),
    'c.csv': 'test_case,test_step\nB,Checkout',
  });

  test('a spare module is not taken for a misspelling of its neighbour in YAML, or in another script', async () => {
    const yaml = 'Test Cases: { B: [Pay] }\nModules:\n  Pay: [Sleep 0]\n  Pay 2: [Sleep 0]';
    const more = { modules: { Корзина: ['Sleep,0'] }, files: { 'b.yaml': yaml } };
    const folder = csvProject({ Вход: ['Sleep,0'] }, more);
    expect((await runOffDevice(folder, { dryRun: true })).notices).toEqual([]);
  });

  test('a misspelt module is refused within the right one, and noted at its end', async () => {
    const [stray, last] = ['Chekout,Assert Presence,Paid', 'Checkout,Sleep,0'];
    const said = 'b.csv:3: no case runs the module "Chekout". Did you mean Checkout?';
    expect(await beside(around(stray, last))).toContain(said);
    const noticesOf = async (...rows) =>
      (await runOffDevice(folderWith(around(...rows)), { dryRun: true })).notices;
    expect(await noticesOf(stray)).toEqual([expect.stringContaining(said)]);
    expect(await noticesOf('#Checkout,Sleep,1', last, 'Log out,Sleep,0')).toEqual([]);
  });

  test.each([
    [{ 'b.csv': 'Sprint 4\ntest_cases;test_step\nB;Gone' }, 'b.csv:2: the header is not one'],
    [{ 'b.csv': 'module_name,keyword\nM,Slep' }, 'b.csv:1: the header is not one'],
    [{ 'b.csv': 'scenario,module\nB,Check' }, 'b.csv:1: the header is not one'],
    [{ 'b.csv': 'B,Check' }, 'b.csv:1: the header is not one'],
    [{ 'b.csv': 'B,Check\ntest_case,test_step\nC,Check' }, 'b.csv:1: the row stands above'],
    [{ 'b.csv': 'test_case,test_step\nB,' }, 'b.csv:2: "B" has no test_step'],
    [
      { 'b.csv': 'test_case,test_step,test_step_2\nB,Check,Check' },
      'b.csv:2: the cell in column 3',
    ],
    [{ 'b.csv': `${MODULES}\nM,,Total` }, 'b.csv:2: "M" has no module_step'],
    [{ 'b.csv': `${MODULES}\n,,Total` }, 'b.csv:2: the row has no module_name'],
    [{ 'b.csv': `${MODULES},arg2\nM,Wait For,Pay,gone` }, 'b.csv:2: the cell in column 4'],
    [{ 'b.csv': 'error_code,match_string\nE1,' }, 'b.csv:2: "E1" has no match_string'],
    [{ 'b.csv': 'Element_Name,Element_ID\nhi,Hi, Ann' }, 'b.csv:2: the row has more cells'],
    [{ 'b.yaml': 'Test Cases:\n  - B:\n  - C: [Check]' }, 'b.yaml:2: "B" has no steps'],
    [{ 'b.yaml': 'Modules:\n  M: []' }, 'b.yaml:2: "M" has no steps'],
    [{ 'b.yaml': 'Test Cases:\n  B: [[Check, Check]]' }, 'b.yaml:2: a step of a case is a list'],
    [{ 'b.yaml': 'Test Cases:\n  B: [Check]\nC: [Check]' }, 'b.yaml:3: "C" is not a section'],
    [{ 'b.yaml': 'Scenarios:\n  B: [Check]' }, 'b.yaml:1: "Scenarios" is not a section'],
  ])('%j', async (files, expected) => {
    expect(await beside(files)).toContain(expected);
  });

  test('data, remarks and other programs’ files are left alone', async () => {
    const files = {
      'logins.csv': 'test_case,email\nA,a@example.com',
      'prices.csv': 'item,price\nhat,3',
      'b.csv': `Step,${MODULES},notes\n1,M,Read Data,x,,logins.csv\n,# later,,,\n,,,,see above`,
      'compose.yaml': 'tests:\n  - npm test\n',
    };
    expect(await beside(files)).toBe('no problem');
  });
});

describe('a check that would compare nothing is refused', () => {
  const api = (call) => ({ 'api.yaml': `api: { collections: { c: { apis: { a: ${call} } } } }` });
  test.each([
    [api('{ expected_results: { expected_status: 200 } }'), 'Did you mean expected_result'],
    [api('{ expected_result: [expected_status: 200] }'), 'expected_result of "c.a" is not a map'],
    [api('{ expected_result: { json_schema: user.json } }'), 'json_schema of "c.a" is not a map'],
    [api('{ request: { method: GET, expected_status: 200 } }'), 'Move it under expected_result'],
    [api('{ expected_status: 200 }'), 'Move it under expected_result'],
    [api('{ expected_result: { status: 200 } }'), '"status" of "c.a" would not be read'],
    [
      api('{ expected_result: { jsonpath_assertions: [{ path: n, condition: "7" }] } }'),
      '$ stands',
    ],
  ])('%j', async (files, expected) => {
    expect(await beside(files)).toContain(expected);
  });

  test('a variable against itself, and a loop that would leave items out', async () => {
    expect(await problemsOf(yamlProject(['Assert Equality ${n} ${n}'], 'n: 2'))).toContain(
      'suite.yaml:5: ${n} is compared with itself',
    );
    const empty = ["Evaluate,a,''", "Evaluate,b,''", 'Assert Equality,${a},literal:""'];
    expect((await runCase([...empty, 'Assert Equality,${a},${b}'])).error.at.line).toBe(5);
    const modules = { M: ['Sleep,0'] };
    const errorOf = async (step) => (await runCase([step], { modules })).error;
    expect(await errorOf('Run Loop,M,a,[]')).toMatchObject({
      message: expect.stringContaining('empty'),
      at: { line: 2 },
    });
    expect((await errorOf('Run Loop,M,a,x|y,b,z')).message).toContain('2 and 1 items');
  });
});

describe('data', () => {
  const reading = (rows, query) =>
    csvProject({ Case: [`Read Data,x,staff.csv,${query}`] }, { files: { 'staff.csv': rows } });

  test.each([
    ['city,code\nBern,CH\nWashington, DC,US', 'staff.csv:3: the row has 3 cells'],
    ['city,code\nBern,CH\nWashington, DC,', 'staff.csv:3: the row has 3 cells'],
    ['code\nCH\nUS, east', 'staff.csv:3: the row has 2 cells'],
    ['code,code\nCH,US', 'staff.csv:1: two columns are named "code"'],
  ])('%j is refused before the run', async (rows, expected) => {
    expect(await problemsOf(reading(rows, 'select=code'))).toContain(`modules.csv:2: ${expected}`);
  });

  test('the first row of a file that lacks its header is not quoted', async () => {
    const { cases } = await runOffDevice(reading('kim,quince\nlou,medlar', 'select=user'));
    expect(cases[0].error.message).toBe('"staff.csv" has no column "user"');
    expect(JSON.stringify(cases)).not.toContain('quince');
  });

  test('a row that lacks a cell is not used', async () => {
    const { cases } = await runOffDevice(reading('name,team,city\nKim,Bern', 'select=team'));
    expect(cases[0].error.message).toBe('staff.csv:2: the row has 2 cells, and the header has 3');
  });

  test('a pasted code fence and a decimal comma are understood', async () => {
    const files = { 'pay.csv': '```csv\nname;rate\nKim;9,5\nLou;10,25\n```\n' };
    const steps = ['Read Data,x,pay.csv,rate > 9.75;select=name', 'Assert Equality,${x},Lou'];
    expect((await runCase(steps, { files })).status).toBe('passed');
  });

  test('a cell that a filter cannot compare is named, and can be passed over', async () => {
    const rows = 'name,years,\nKim,4,\nLou,,\nMax,9,';
    const run = async (query) => (await runOffDevice(reading(rows, query))).cases[0];
    expect((await run('years >= 5;select=name')).error.message).toBe(
      'staff.csv:3: column "years" is blank, and a number is needed',
    );
    expect(outputsOf(await run("years != '';years >= 5;select=name"))).toEqual(['1 value']);
  });
});

describe('dates', () => {
  test.each([
    ['03/04/2027', '"03/04/2027" could be 4 March or 3 April. Add the cell input_format='],
    ['03-04-2027', 'could be 4 March or 3 April'],
    ['14/04/2027,input_format=%m/%d/%Y', 'is not a date in the format'],
    ['03/04/2027,input_format=%d/%m', 'does not have one year, month and day'],
  ])('%s is refused', async (cells, expected) => {
    const [date, ...more] = cells.split(',');
    const step = ['Date Evaluate,d', date, 'today', ...more].join();
    expect(await problemsOf(csvProject({ A: [step] }))).toContain(expected);
  });

  test('a stated format decides, and a date with one reading needs none', async () => {
    const steps = [
      '03/04/2027,today,input_format=%d/%m/%Y',
      '3. April 27,today,input_format=%-d. %B %y',
      '14/04/2027,today',
      '04/04/2027,today',
      '14.04.2027,today',
      '4 Apr 2027,today',
    ].map((cells) => `Date Evaluate,d,${cells}`);
    expect(outputsOf(await runCase(steps))).toEqual([
      '03 April',
      '03 April',
      '14 April',
      '04 April',
      '14 April',
      '04 April',
    ]);
  });

  test('the unit of a change is not taken for the format', async () => {
    expect(await problemsOf(yamlProject(['Date Evaluate d today +2 days']))).toContain(
      'the format "days" has no date field',
    );
  });
});

describe('an inconclusive wait', () => {
  const waitsFail = (inconclusive) => {
    const error = new ThumbwrightError('EXPECT_FAILED', 'no telling', 'Look.', { inconclusive });
    const miss = new ThumbwrightError('NOT_FOUND', 'not found', 'Look.', { inconclusive });
    const waitFor = () => Promise.reject(error);
    const act = async ({ tool }) => (tool === 'swipe' ? { error: miss } : {});
    return { connect: async () => [fakeDevice({ waitFor, act })] };
  };

  test.each([
    'Assert Presence,Shop,0',
    'Wait For,${shop},gone,0',
    'Scroll Until Element Appears,Shop,down',
  ])('picks no branch after %s', async (step) => {
    const modules = { Test: [step], Then: ['Sleep,0'] };
    const folder = csvProject({ A: ['Condition,!Test,Then'] }, { modules, elements: ['shop,a,b'] });
    const run = async (inconclusive) =>
      (await runOffDevice(folder, waitsFail(inconclusive))).cases[0];
    expect(await run(true)).toMatchObject({ status: 'failed', error: { inconclusive: true } });
    expect(outputsOf(await run(false))).toEqual(['chose Then']);
  });

  test('about a|b as one label leaves its parts gone', async () => {
    const error = new ThumbwrightError('EXPECT_FAILED', 'unread', 'Look.', { inconclusive: true });
    const waitFor = async (target) => {
      if (target.includes('|')) throw error;
    };
    const folder = csvProject({ A: ['Wait For,Shop|Arena,gone,0'] });
    const { cases } = await runOffDevice(folder, {
      connect: async () => [fakeDevice({ waitFor })],
    });
    expect(cases[0].status).toBe('passed');
  });

  test('lets an optional step go on, but does not clear an error definition', async () => {
    const files = { 'errors.csv': 'error_code,match_string\nE1,Oops' };
    const folder = csvProject({ A: ['Assert Presence,Shop,0,fail=false'] }, { files });
    const [{ steps, error }] = (await runOffDevice(folder, waitsFail(true))).cases;
    expect(steps[0]).toMatchObject({ status: 'passed', notes: [expect.stringMatching(/no tell/)] });
    expect(error).toMatchObject({ inconclusive: true, at: { file: 'errors.csv', line: 2 } });
  });
});
