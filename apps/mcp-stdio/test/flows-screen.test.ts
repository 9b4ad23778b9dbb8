// The commands of flows that find, touch and type.
import { expect, test } from 'vitest';
import { flowServer } from '../../../test/flows.ts';
import { button, column, editText, showOwnScreen, text } from '../../../test/own-app.ts';

/** `run` plays commands, and gives the reply, the log of the steps, and the input that arrived. */
async function flows(screen?, ...flags) {
  const server = await flowServer({ screen, flags });
  const { phone } = server;
  async function run(...commands) {
    phone.events.length = 0;
    const lines = commands.map((command) => `- ${command}\n`).join('');
    const { text: reply, isError, report, steps } = await server.run(lines);
    const of = (type, action) =>
      phone.events.filter((event) => event.type === type && event.action === action);
    return {
      reply,
      isError,
      steps,
      log: report('junit.xml').replaceAll('&#34;', '"').replaceAll('&#39;', "'"),
      downs: of('touch', 'down'),
      ups: of('touch', 'up'),
      keys: of('key', 'down').map(({ key }) => key),
    };
  }
  async function passes(...commands) {
    const result = await run(...commands);
    expect(result.isError, result.reply).toBeUndefined();
    return result;
  }
  return { ...server, run, passes };
}

const placeOf = ({ x, y }) => [x, y];

test('a tap takes the first match and says so, and goes where its point says', async () => {
  const { phone, passes } = await flows('identical-rows');
  const chosen = await passes('tapOn: Delete', 'tapOn: { text: Remove, index: -1 }');
  expect(phone.demo).toMatchObject({ untitled: [2, 3, 4, 5], named: ['Alpha', 'Beta'] });
  expect(chosen.steps.flatMap(({ warnings = [] }) => warnings)).toEqual([
    expect.stringContaining(
      `5 elements match, and Maestro's order takes the button "Delete" at px:`,
    ),
  ]);

  let taps = 0;
  const count = () => taps++;
  showOwnScreen(phone, () => ({
    content: column([text(`Taps ${taps}`), button('Add', count, { height: 800 })]),
  }));
  const { downs } = await passes(
    'tapOn: { point: "25%, 50%" }',
    'tapOn: { point: "100,900" }',
    'tapOn: { text: Add, point: "10,20" }',
    'tapOn: { text: Add, point: "90%,0%" }',
    'doubleTapOn: Add',
    'tapOn: { text: Add, repeat: 2, delay: 150 }',
    'tapOn: { text: Warmer, display: 2, retryTapIfNoChange: true }',
  );
  const { top } = downs[0].bounds;
  expect(downs.slice(0, 4).map(placeOf)).toEqual([
    [270, 1200],
    [100, 900],
    [10, top + 20],
    [972, top],
  ]);
  expect([taps, phone.panel.temperature]).toEqual([8, 21]);

  // With little time allowed, a screen that never rests is not read back.
  showOwnScreen(phone, () => ({ neverIdle: true, content: column([button('Add', count)]) }));
  const { steps } = await passes('tapOn: { text: Add, waitToSettleTimeoutMs: 50 }');
  expect([taps, steps[0].verdict]).toEqual([9, undefined]);

  phone.open('controls');
  const retried = await passes('tapOn: { id: locked, retryTapIfNoChange: true }');
  expect(retried.downs).toHaveLength(2);
  expect(retried.log).toContain('the element is disabled');
});

test("swipes take Maestro's lines, and scrolling goes on until the element shows", async () => {
  const { passes, run } = await flows('long-list');
  const found = await passes(
    'scrollUntilVisible: { element: Item 2., speed: 90, centerElement: true, waitToSettleTimeoutMs: 100 }',
  );
  expect(found.downs.map(placeOf)).toContainEqual([540, 1200]);
  const { reply } = await run('scrollUntilVisible: { element: Nothing, speed: 100, timeout: 0 }');
  expect(reply).toContain('"Nothing" did not come into view in 1 swipe');
  const { downs, ups } = await passes(
    'swipe: { start: "100,900", end: "100,-50", duration: 20 }',
    'swipe: { from: { id: list, point: "25%,50%" }, direction: DOWN, duration: 20 }',
    'swipe: { direction: left, duration: 20 }',
  );
  expect([downs[0], ups[0], ups[1], downs[2], ups[2]].map(placeOf)).toEqual([
    [100, 900],
    [100, 0],
    [270, 2160],
    [972, 1200],
    [108, 1200],
  ]);
});

test('text is typed, erased, copied and pasted, and fails only where keys were lost', async () => {
  const { phone, passes, run } = await flows('sign-in');
  const { keys, log } = await passes(
    'tapOn: Email',
    'inputText: ada@example.org',
    'eraseText: 3',
    'inputText: com ',
    'copyTextFrom: { id: title }',
    'pasteText',
    'hideKeyboard',
  );
  expect(phone.demo).toMatchObject({ email: 'ada@example.comWelcome', screen: 'sign-in' });
  expect(keys.filter((key) => key === 'BACK')).toHaveLength(1);
  expect(log).not.toContain('Back went to the app');
  expect((await passes('hideKeyboard')).reply).toContain('Back went to the app');
  expect(phone.foreground()).not.toBe('dev.thumbwright.demo');

  let code = '';
  const sent = [];
  const onEnter = () => {
    sent.push(code);
    code = '';
  };
  const onChange = (to) => (code = to);
  const field = () => ({ name: 'code', value: code, maxLength: 4, onChange, onEnter });
  showOwnScreen(phone, () => ({ content: column([editText('Code', field())]) }));
  expect((await passes('inputText: 12')).reply).toContain('the text went nowhere');
  const limited = await passes(
    'tapOn: Code',
    'inputText: "98\\n"',
    'inputText: 123456',
    'inputText: 7',
  );
  expect(sent).toEqual(['98']);
  expect(code).toBe('1234');
  expect(limited.reply.match(/the app may limit or change it/g)).toHaveLength(2);
  code = '';
  phone.faults.dropCharacters = 1;
  const { reply } = await run('inputText: 7531');
  expect(reply).toContain('TEXT_MISMATCH: characters are missing');
  expect(reply).not.toContain('"751"');
});

test('a hidden screen, a wrong key and a real pattern are not taken for something else', async () => {
  const { phone, passes, run, ok, fails } = await flows('sign-in', '--heal');
  const gone = 'extendedWaitUntil: { notVisible: Welcome, timeout: 0 }';
  await passes('assertVisible: wel.*', 'assertNotVisible: Wel');
  expect((await run(gone)).reply).toContain('"Welcome" is visible');
  phone.faults.locked = true;
  expect((await run(gone)).reply).toContain('cannot tell');

  const { reply, downs } = await run(
    'tapOn: Email',
    'tapOn: { drawnText: PLAY, id: play }',
    'assertVisible: { target: icon=close, below: Title }',
    'tapOn: { template: missing.png }',
    'tapOn: { point: "120%,5%" }',
    'swipe: { direction: UP, start: "1,1", end: "2,2" }',
    'pressKey: Entr',
  );
  expect(downs).toEqual([]);
  for (const line of [4, 5, 6, 7, 8, 9]) expect(reply).toContain(`flow.yaml:${line}:`);

  // Healing understands a selector's words, and leaves a real pattern alone.
  phone.faults.locked = false;
  phone.demoChanges.signInLabel = 'Log in';
  const tap = (selector) => ({ target: `maestro=${JSON.stringify(selector)}`, nth: 1 });
  await fails('NOT_FOUND', 'tap', tap({ text: 'Sign in', index: 0 }));
  await fails('NOT_FOUND', 'tap', tap({ text: 'Sign in', checked: true }));
  await fails('NOT_FOUND', 'tap', tap({ text: 'Sign (in|up)' }));
  expect(phone.demo.message).toBe('');
  expect(await ok('tap', tap({ text: '.*Sign in.*' }))).toContain(
    '{"tool":"tap","target":"Log in"}',
  );
  expect(phone.demo.message).toBe('Wrong email or password');
});
