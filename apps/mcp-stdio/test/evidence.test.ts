// What a reply may claim: docs/evidence.md.
import { describe, expect, test } from 'vitest';
import { refOf, serve } from '#harness';
import {
  button,
  column,
  editText,
  listRow,
  row,
  showOwnScreen,
  stack,
  text,
} from '../../../test/own-app.ts';

const PHONE = { size: { width: 720, height: 1600 }, density: 280, displays: 1 };
const NOW = { timeout_ms: 0 };

const surface = (more) => ({
  className: 'android.view.SurfaceView',
  id: 'stage',
  height: 'rest',
  textSize: 28,
  ...more,
});
const icon = (description, onClick, more) => ({
  className: 'android.widget.ImageButton',
  description,
  drawnText: 'x',
  height: 48,
  onClick,
  ...more,
});
const isTouch = (request) =>
  /^(input .*(tap|swipe|motionevent)|agent (touch|gesture))/.test(request);
const touches = (phone) => phone.events.filter(({ action }) => action === 'down');

/** Runs `change` once, as the first request that passes the test reaches the device. */
function onRequest(phone, test, change) {
  phone.faults.onRequest = (request) => {
    if (!test(request)) return;
    phone.faults.onRequest = undefined;
    change();
  };
}

describe.each(['adb', 'agent'])('on %s', (backend) => {
  async function show(render, options) {
    const served = await serve({ backend, devices: [PHONE], ...options });
    showOwnScreen(served.phone, render);
    return served;
  }

  test('a tree that changes while the pixels stay is never taken for the old one', async () => {
    const app = { open: true, subject: 'memo 4', name: 'Jo', archived: [] };
    const { ok, fails } = await show(() => ({
      content: column([
        button('Send', () => {}, { disabled: !app.open, background: 0x2457c5, color: 0xffffff }),
        icon(`Archive ${app.subject}`, () => app.archived.push(app.subject)),
        editText('Name', { name: 'name', value: app.name, onChange() {} }),
      ]),
    }));
    await ok('tap', { target: '#name' });
    const archive = refOf(await ok('observe'), 'Archive memo 4');

    app.open = false;
    await fails('EXPECT_FAILED', 'wait_for', { target: 'Send', state: 'enabled', ...NOW });
    app.subject = 'receipt 9';
    await fails('EXPECT_FAILED', 'wait_for', {
      target: 'Archive receipt 9',
      state: 'gone',
      ...NOW,
    });
    app.subject = 'contract 2';
    await fails('NOT_FOUND', 'tap', { target: 'Archive receipt 9' });
    app.subject = 'memo 4';
    await ok('observe');
    app.subject = 'ticket 1';
    await fails('STALE_REF', 'tap', { target: archive });
    expect(app.archived).toEqual([]);
    app.name = 'Jol';
    expect(await ok('observe')).toContain('"Jol"');
  });

  test('a native view that comes up over a canvas is found, and is never gone', async () => {
    const app = { alert: undefined };
    const { ok, fails } = await show(() => ({
      content: stack([surface(), ...(app.alert ? [app.alert] : [])], { height: 'rest' }),
    }));
    const again = async (alert) => {
      app.alert = undefined;
      await ok('wait_for', { target: '#alert', state: 'gone', ...NOW });
      app.alert = alert;
    };
    const alert = icon('Retry', () => {}, { id: 'alert' });
    await again(alert);
    await fails('EXPECT_FAILED', 'wait_for', { target: '#alert', state: 'gone', ...NOW });
    await again(alert);
    await ok('wait_for', { target: '#alert', ...NOW });
    await again(alert);
    await ok('tap', { target: 'Retry', reply: 'none' });
    await again(alert);
    await ok('wait_for', { target: 'Retry', timeout_ms: 30_000 });
  });

  test('drawn text is gone only if OCR has read it there, and a native label needs no OCR', async () => {
    const app = { drawn: 'Stage clear', native: true };
    const { ok, fails } = await show(() => ({
      content: stack([surface({ drawnText: app.drawn }), text(app.native ? 'Buffering' : '')], {
        height: 'rest',
      }),
    }));
    for (const target of ['クリア', 'Game over', 'contains=over']) {
      const reply = await fails('EXPECT_FAILED', 'wait_for', { target, state: 'gone', ...NOW });
      expect(reply).toMatch(/cannot tell .*OCR has never read.*image=/);
    }
    expect(await fails('NOT_FOUND', 'tap', { target: 'クリア' })).toContain('cannot tell');
    Object.assign(app, { drawn: 'Next round', native: false });
    await ok('wait_for', { target: 'Stage clear', state: 'gone', ...NOW });
    await ok('wait_for', { target: 'Buffering', state: 'gone', ...NOW });
    await ok('wait_for', { target: '#spinner', state: 'gone', ...NOW });
  });

  test('what a dialog, the lock screen or a dark display hides is not gone', async () => {
    const app = { dialog: undefined };
    const { ok, fails, phone } = await show(() => ({
      content: column([text('Uploading'), button('Stop', () => (app.dialog = 'Really stop?'))]),
      dialog: app.dialog && {
        view: column([text(app.dialog), button('Yes', () => (app.dialog = 'Keep the draft?'))], {
          background: 0xffffff,
        }),
        dismiss: () => (app.dialog = undefined),
      },
    }));
    const gone = { target: 'Uploading', state: 'gone', ...NOW };
    const reply = await fails('EXPECT_FAILED', 'tap', {
      target: 'Stop',
      expect_absent: 'Uploading',
      ...NOW,
    });
    expect(reply).toMatch(/cannot tell .*behind the dialog/);
    await ok('tap', { target: 'Yes', expect_absent: 'Really stop?' });
    await ok('wait_for', { ...gone, target: 'Upload failed' });

    app.dialog = undefined;
    phone.faults.locked = true;
    expect(await fails('EXPECT_FAILED', 'wait_for', gone)).toContain('lock screen');
    Object.assign(phone.faults, { locked: false, screenOff: true });
    expect(await fails('EXPECT_FAILED', 'wait_for', gone)).toContain('cannot tell');
  });

  test("a drawn button's ref does not pass to a title that reads the same", async () => {
    const app = { top: 700 };
    const { ok, fails } = await show(() => {
      const label = { className: 'android.view.View', drawnText: 'Market', textSize: 28 };
      const drawn = column([{ ...label, align: 'centre', marginTop: app.top }]);
      return { content: stack([surface(), drawn], { height: 'rest' }) };
    });
    const ref = refOf(await ok('observe'), '"Market"');
    app.top = 690;
    expect(refOf(await ok('observe'), '"Market"')).toBe(ref);
    app.top = 40;
    expect(refOf(await ok('observe'), '"Market"')).not.toBe(ref);
    await fails('STALE_REF', 'tap', { target: ref });
  });

  test('a turn that overtakes a touch is an error, unless the expectation bears the touch out', async () => {
    const app = { label: 'Idle' };
    const { ok, fails, phone } = await show(() => ({
      content: column([text(app.label), button('Go', () => (app.label = 'Going'))]),
    }));
    const calls = [
      ['tap', { target: 'Idle' }],
      ['tap', { target: 'px:100,500', reply: 'none' }],
      ['swipe', { direction: 'up', reply: 'none' }],
      ['tap', { target: 'Idle', expect: 'Go' }],
      ['touch', { action: 'down', target: 'Idle' }],
    ];
    for (const [at, [tool, args]] of calls.entries()) {
      onRequest(phone, isTouch, () => phone.rotate((at + 1) % 2));
      expect(await fails('STALE_FRAME', tool, args)).toContain('The action may have been sent.');
    }
    expect(phone.fingerDown).toBe(false);

    phone.rotate(0);
    onRequest(phone, isTouch, () => phone.rotate(2));
    await ok('tap', { target: 'Go', expect: 'Going' });
  });

  test('a failed wait is not counted as settling, and a restart is a change', async () => {
    const { ok, fails } = await serve({ backend, devices: [PHONE] });
    const reply = await fails('EXPECT_FAILED', 'tap', {
      target: 'Remember me',
      expect: 'Welcome back',
      timeout_ms: 2000,
    });
    const [waited, settled] = [/appear in (\d+)/, /settled in (\d+)/].map((figure) =>
      Number(figure.exec(reply)[1]),
    );
    expect(settled).toBeLessThan(waited);

    const restart = { app: 'dev.thumbwright.demo', restart: true };
    await ok('launch_app', restart);
    expect(await ok('launch_app', restart)).toMatch(/: changed[^]*button "Sign in"/);
  });
});

describe('a row that leaves between the dump and the tap', () => {
  async function guests(reply) {
    const app = { names: ['Noor', 'Ivan', 'Mei', 'Tom'], removed: [] };
    const served = await serve({ backend: 'adb', devices: [PHONE] });
    const remove = (name) => button('Uninvite', () => app.removed.push(name), { width: 120 });
    showOwnScreen(served.phone, () => ({
      content: column(app.names.map((name) => listRow([text(name), remove(name)], { height: 80 }))),
    }));
    /** The first row leaves just after each of so many dumps. */
    const leave = (times) => {
      let dumped = false;
      served.phone.faults.onRequest = (request) => {
        if (request.includes('uiautomator')) dumped = true;
        if (!dumped || !request.includes('dumpsys window') || times === 0) return;
        [dumped, times] = [false, times - 1];
        app.names.shift();
      };
    };
    return { ...served, app, leave, tap: (name) => ({ target: `${name} >> Uninvite`, reply }) };
  }

  test.each(['diff', 'none'])(
    'does not pass the tap to its neighbour (reply %s)',
    async (reply) => {
      const { ok, app, leave, tap } = await guests(reply);
      leave(1);
      await ok('tap', tap('Ivan'));
      expect(app.removed).toEqual(['Ivan']);
    },
  );

  test('is noticed when a screenshot takes longer than a dump', async () => {
    const { ok, app, phone, leave, tap } = await guests('none');
    phone.faults.delayMs.screencap = 150;
    leave(1);
    await ok('tap', tap('Ivan'));
    expect(app.removed).toEqual(['Ivan']);
  });

  test('is refused when the list never holds still', async () => {
    const { fails, phone, leave, tap } = await guests('diff');
    leave(3);
    expect(await fails('STALE_FRAME', 'tap', tap('Tom'))).toContain('The action was not sent.');
    expect(touches(phone)).toEqual([]);
  });

  test('is not mistaken for an animation in the row', async () => {
    const { ok, phone } = await serve({ backend: 'adb', devices: [PHONE] });
    let frames = 0;
    phone.faults.onRequest = (request) => (frames += Number(request.includes('screencap')));
    const pulse = () => button('Record', () => {}, { background: 0x200000 * (1 + (frames % 7)) });
    showOwnScreen(phone, () => ({ content: row([pulse()]) }));
    await ok('tap', { target: 'Record' });
    expect(touches(phone)).toMatchObject([{ text: 'Record' }]);
  });
});
