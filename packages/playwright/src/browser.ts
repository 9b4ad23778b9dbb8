import {
  MOUSE,
  type Browser,
  type Dialog,
  type KeyEvent,
  type PointerEvent,
  type Tick,
} from '@thumbwright/browser';
import {
  abortable,
  hasCode,
  messageOf,
  quote,
  sleep,
  ThumbwrightError,
  withDeadline,
  type Point,
} from '@thumbwright/core';
import type * as Playwright from 'playwright-core';

const COMMAND_MS = 40_000;
const LOADED = { waitUntil: 'domcontentloaded', timeout: 30_000 } as const;
const TOUCH_TYPES = {
  down: 'touchStart',
  move: 'touchMove',
  up: 'touchEnd',
  cancel: 'touchCancel',
} as const;

/** A browser behind a Playwright connection. */
export class PlaywrightBrowser implements Browser {
  readonly touch: Browser['touch'];
  readonly #connection: Playwright.Browser;
  readonly #mask: (text: string) => string;
  readonly #onDialog = new Set<() => void>();
  readonly #fingers = new Map<number, Point>();
  #page: Playwright.Page;
  #devtools: Promise<Playwright.CDPSession> | undefined;
  #dialog: Playwright.Dialog | undefined;

  constructor(
    connection: Playwright.Browser,
    page: Playwright.Page,
    mask: (text: string) => string,
  ) {
    this.#connection = connection;
    this.#page = page;
    this.#mask = mask;
    // Playwright itself can only tap, so fingers go through Chromium's own protocol.
    this.touch = connection.browserType().name() === 'chromium' ? 'held' : 'none';
    page.context().on('dialog', (dialog) => {
      // As in WebDriver, a page's request to confirm leaving is accepted at once.
      if (dialog.type() === 'beforeunload') return void dialog.accept().catch(() => undefined);
      this.#dialog = dialog;
      for (const listener of this.#onDialog) listener();
    });
  }

  evaluate(expression: string, signal?: AbortSignal): Promise<string | undefined> {
    if (this.#dialog) return Promise.resolve(undefined);
    return this.#call((page) => page.evaluate<string>(expression), signal);
  }

  dialog(): Promise<Dialog | undefined> {
    const open = this.#dialog;
    return Promise.resolve(
      open && {
        kind: open.type() as Dialog['kind'],
        message: open.message(),
        value: open.defaultValue(),
      },
    );
  }

  async answer(accept: boolean, text: string | undefined, signal?: AbortSignal): Promise<void> {
    const open = this.#dialog;
    this.#dialog = undefined;
    if (open) await this.#call(() => (accept ? open.accept(text) : open.dismiss()), signal);
  }

  async screenshot(signal?: AbortSignal): Promise<Uint8Array> {
    const picture = await this.#call((page) => page.screenshot({ caret: 'initial' }), signal);
    if (picture) return picture;
    throw new ThumbwrightError(
      'CAPTURE_FAILED',
      'the page opened a dialog',
      'Use observe, and answer it.',
    );
  }

  point(ticks: Tick[], signal?: AbortSignal): Promise<void> {
    return this.#input(async (page, scoped) => {
      let due = performance.now();
      for (const { ms, events } of ticks) {
        await sleep((due += ms) - performance.now(), scoped);
        for (const event of events)
          await (event.pointer === MOUSE ? click(page, event) : this.#finger(page, event));
      }
    }, signal);
  }

  wheel(at: Point, by: Point, signal?: AbortSignal): Promise<void> {
    return this.#input(async ({ mouse }) => {
      await mouse.move(at.x, at.y);
      await mouse.wheel(by.x, by.y);
    }, signal);
  }

  keys(events: KeyEvent[], signal?: AbortSignal): Promise<void> {
    return this.#input(async ({ keyboard }) => {
      for (const { action, key } of events) await keyboard[action](key);
    }, signal);
  }

  type(text: string, signal?: AbortSignal): Promise<void> {
    return this.#input(async ({ keyboard }) => {
      for (const part of text.split(/(\t)/))
        await (part === '\t' ? keyboard.press('Tab') : keyboard.type(part));
    }, signal);
  }

  async open(url: string, signal?: AbortSignal): Promise<void> {
    await this.#call((page) => page.goto(url, LOADED), signal).catch((error: unknown) => {
      if (!hasCode(error, 'COMMAND_FAILED')) throw error;
      // The address may hold a login.
      const cause = `the page did not load: ${/net::\w+|NS_\w+|Timeout \w+/.exec(error.message)?.[0] ?? 'the browser gave up'}`;
      throw new ThumbwrightError('LAUNCH_FAILED', cause, 'Check that the site is up.');
    });
  }

  async go(where: 'back' | 'forward' | 'refresh', signal?: AbortSignal): Promise<void> {
    const method = ({ back: 'goBack', forward: 'goForward', refresh: 'reload' } as const)[where];
    await this.#call((page) => page[method](LOADED), signal);
  }

  async clearCookies(signal?: AbortSignal): Promise<void> {
    await this.#call((page) => page.context().clearCookies(), signal);
  }

  async followTabs(signal?: AbortSignal): Promise<void> {
    const context = this.#page.context();
    const newest = context.pages().at(-1) ?? (await this.#call(() => context.newPage(), signal));
    if (!newest || newest === this.#page) return;
    this.#page = newest;
    this.#devtools = undefined;
    this.#fingers.clear();
  }

  async close(): Promise<void> {
    await this.#call(() => this.#connection.close()).catch(() => undefined);
  }

  async #finger(page: Playwright.Page, { action, pointer, point }: PointerEvent): Promise<void> {
    const devtools = await (this.#devtools ??= page.context().newCDPSession(page));
    const fingers = this.#fingers;
    if (action === 'down' || action === 'move') fingers.set(pointer, point);
    else if (!fingers.delete(pointer)) return;
    // An end names the finger that lifts. A cancel takes them all, so it waits for the last.
    const type = action === 'cancel' && fingers.size > 0 ? 'touchEnd' : TOUCH_TYPES[action];
    const named = type === 'touchEnd' ? new Map([[pointer, point]]) : fingers;
    await devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: [...named].map(([id, { x, y }]) => ({ id, x, y })),
    });
  }

  async #input(
    work: (page: Playwright.Page, signal: AbortSignal) => Promise<void>,
    signal?: AbortSignal,
  ): Promise<void> {
    const page = this.#page;
    // Behind a dialog a key's release would wait for the answer.
    const blocked = this.#dialog !== undefined;
    const sending = this.#call(work, signal).catch((error: unknown) => {
      // The input may have closed its own tab.
      if (!blocked && !(page.isClosed() && hasCode(error, 'COMMAND_FAILED'))) throw error;
    });
    if (!blocked) await sending;
  }

  /** Undefined if a dialog opens first, since Playwright then waits until that is answered. */
  #call<T>(
    work: (page: Playwright.Page, signal: AbortSignal) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T | undefined> {
    return withDeadline({ what: 'the browser', timeoutMs: COMMAND_MS, signal }, async (scoped) => {
      let listener = (): void => undefined;
      const blocked = new Promise<undefined>((resolve) => (listener = () => resolve(undefined)));
      this.#onDialog.add(listener);
      try {
        return await abortable(Promise.race([work(this.#page, scoped), blocked]), scoped);
      } catch (error) {
        throw error instanceof ThumbwrightError ? error : this.#failure(error);
      } finally {
        this.#onDialog.delete(listener);
      }
    });
  }

  #failure(error: unknown): ThumbwrightError {
    const words = this.#mask(messageOf(error)).split('\n')[0] ?? '';
    return !this.#connection.isConnected() || /crashed/.test(words)
      ? new ThumbwrightError(
          'CONNECTION_LOST',
          'the browser has closed or crashed',
          'Call start_session again.',
        )
      : new ThumbwrightError(
          'COMMAND_FAILED',
          `Playwright answered ${quote(words, 300)}`,
          'Observe, then try again.',
        );
  }
}

async function click(
  { mouse }: Playwright.Page,
  { action, point, clicks }: PointerEvent,
): Promise<void> {
  if (action === 'down' || action === 'move') await mouse.move(point.x, point.y);
  if (action !== 'move') await mouse[action === 'down' ? 'down' : 'up']({ clickCount: clicks });
}
