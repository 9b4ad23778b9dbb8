import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { cli, scratch, serve } from '#harness';
import { needs } from '#testing';
import { column, row, stack, text } from '../../simulator/src/ui/widgets.ts';
import { launchApp, openView, serveDevTools, startChromium } from './chromium-view.ts';
import {
  avoidsCovers,
  fallsBack,
  lands,
  listsOnce,
  paysInCheckout,
  QUICK,
  tapsBesideControls,
  tapsWhenZoomed,
} from './page-checks.ts';
import { button, servePages, VIEWPORT } from './pages.ts';

const APP = 'com.example.shop';
const CHROME = 'com.android.chrome';
const SIZE = { width: 1080, height: 1575, density: 2.625 };

describe.skipIf(!needs.chromium)('a web view with Chromium inside', () => {
  let chromium, pages;
  beforeAll(async () => {
    [chromium, pages] = await Promise.all([startChromium(SIZE.density), servePages()]);
  });
  afterAll(async () => {
    pages.close();
    await chromium.close();
  });

  async function viewOf(html, size = SIZE, options = {}) {
    const view = await openView(chromium, size, options);
    onTestFinished(() => view.close());
    await view.load(pages.add(html));
    return view;
  }

  const webView = ({ embedded }, height = 600) => ({
    className: 'android.webkit.WebView',
    height,
    embedded,
  });

  /** An app with a title over one web view. */
  async function show({ html = '', flags = [], ...options } = {}) {
    const [server, view] = await Promise.all([
      serve({ ...options, flags: ['--ocr', 'off', ...flags] }),
      viewOf(html),
    ]);
    const task = launchApp(server.phone, APP, () =>
      column([text('Shop', { height: 56 }), webView(view)]),
    );
    view.onFocus = (editable) => (task.current.keyboard = editable);
    const socket = `webview_devtools_remote_${task.pid}`;
    const seen = serveDevTools(server.phone, chromium, { socket, app: APP, views: [view] });
    const load = (next) => view.load(pages.add(next));
    return { ...server, view, seen, socket, pages, load };
  }

  test('taps, types and lists in page after page, and then falls back to the tree', async () => {
    const app = await show();
    const names = ['Outer', 'Shadow', 'Inner', 'Foreign', 'Deep'];
    await tapsWhenZoomed(app, { meta: VIEWPORT, scaleFactor: 1.6, names });
    await listsOnce(app);
    await tapsBesideControls(app);
    await paysInCheckout(app);
    await avoidsCovers(app);
    await fallsBack(app);
  }, 180_000);

  test('takes css= in waits, expectations, swipes and an exported suite, and taps when zoomed, on adb', async () => {
    const url = `${VIEWPORT}<input class="code" maxlength="3">
      <button class="go" onclick="this.nextSibling.className = 'done'">Go</button><p class="todo">State</p>
      <div style="height: 700px"></div><p class="end">End</p>`;
    const root = scratch();
    const app = await show({
      html: url,
      backend: 'adb',
      flags: ['--profile', 'core,suite', '--host-root', root],
    });
    const { ok, fails, view, env, client } = app;
    await ok('tap', { target: 'css=.go', expect: 'css=.done', expect_absent: 'css=.todo' });
    await ok('swipe', { direction: 'up', until: 'css=.end' });
    await ok('wait_for', { target: 'css=.go', state: 'gone' });
    await ok('export_suite', { path: 'shop' });
    await ok('wait_for', { target: 'maestro={"css":"p.end","text":"en."}', timeout_ms: 0 });
    await ok('wait_for', { target: 'maestro={"css":"p.done","text":"End"}', state: 'gone' });
    await view.load(pages.add(url));
    await fails('TEXT_MISMATCH', 'type_text', { target: 'css=.code', text: '12345' });
    await ok('press_key', { key: 'hide_keyboard', reply: 'none' });
    await tapsWhenZoomed(app, { meta: '', scaleFactor: 3.6, names: ['Deep'] });
    await view.load(pages.add(url));
    await client.close();
    const run = await cli(['run', `${root}/shop`, '--ocr', 'off'], env, { cwd: root });
    expect(run.code, run.stdout + run.stderr).toBe(0);
    expect(await view.run('[document.querySelector("p").className, scrollY > 0]')).toEqual([
      'done',
      true,
    ]);
  }, 120_000);

  async function attachesOnlyToShown({ phone, ...server }) {
    const half = { ...SIZE, width: 525 };
    const [left, right, hidden, panel] = await Promise.all(
      ['Left', 'Right', 'Hidden', 'Panel'].map((name) => viewOf(VIEWPORT + button(name), half)),
    );
    const stranger = { ...hidden, embedded: { ...hidden.embedded } };
    const narrow = (view) => ({ ...webView(view), width: 200 });
    const other = launchApp(phone, 'com.example.bank', () => column([narrow(stranger)]), 2);
    const { pid } = launchApp(phone, APP, () => row([narrow(left), narrow(right)]));
    const bounds = { left: 0, top: 63, right: 525, bottom: 1638 };
    hidden.state = { attached: true, visible: false, bounds };
    panel.state = { attached: false, visible: true, bounds };
    const own = serveDevTools(phone, chromium, {
      socket: `webview_devtools_remote_${pid}`,
      app: APP,
      views: [hidden, panel, right, left],
    });
    const theirs = serveDevTools(phone, chromium, {
      socket: `webview_devtools_remote_${other.pid}`,
      app: 'com.example.bank',
      views: [stranger],
    });
    await lands({ ...server, view: left }, 'css=#left', 'Left');
    await lands({ ...server, view: right }, 'Right');
    expect(
      await server.fails('NOT_FOUND', 'tap', { target: 'display=2 >> css=button', ...QUICK }),
    ).toContain('not an allowed app');
    expect(own.attached).toEqual([left.targetId, right.targetId]);
    expect(theirs).toEqual({ requests: [], attached: [], open: 0 });
  }

  async function readsTabAndSecondDisplay({ phone, ...server }) {
    const front = await viewOf(VIEWPORT + button('Front'));
    const behind = await viewOf(VIEWPORT + button('Behind'), SIZE, { background: true });
    const frame = (children, more) =>
      stack(children, { className: 'android.widget.FrameLayout', height: 656, ...more });
    // As in a dump of Chrome, the view reaches under the toolbar and has no children until it is asked.
    const under = {
      ...front.embedded,
      touch: (event) => front.embedded.touch({ ...event, y: event.y - 147 }),
    };
    const content = {
      className: 'android.widget.FrameLayout',
      description: 'Web View',
      height: 656,
      embedded: under,
    };
    launchApp(phone, CHROME, () =>
      frame([
        frame([content], { id: 'compositor_view_holder' }),
        frame([text('example.com')], { id: 'toolbar', height: 56 }),
      ]),
    );
    serveDevTools(phone, chromium, {
      socket: 'chrome_devtools_remote',
      app: CHROME,
      views: [behind, front],
    });
    await lands({ ...server, view: front }, 'css=button', 'Front');
    expect(await server.ok('observe')).not.toContain('Behind');

    const { scale } = phone.phone.display(2);
    const side = await viewOf(VIEWPORT + button('Side'), {
      width: 1280,
      height: 300 * scale,
      density: scale,
    });
    const { pid } = launchApp(
      phone,
      APP,
      () => column([text('Map', { height: 40 }), webView(side, 300)]),
      2,
    );
    serveDevTools(phone, chromium, {
      socket: `webview_devtools_remote_${pid}`,
      app: APP,
      views: [side],
    });
    await lands({ ...server, view: side }, 'display=2 >> css=button', 'Side');
  }

  test("attaches only to an allowed app's pages on show, Chrome's front tab among them", async () => {
    const app = await serve({ flags: ['--ocr', 'off', '--allow-app', APP, '--allow-app', CHROME] });
    await attachesOnlyToShown(app);
    await readsTabAndSecondDisplay(app);
  }, 120_000);
});
