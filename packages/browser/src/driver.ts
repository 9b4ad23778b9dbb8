import {
  quote,
  ThumbwrightError,
  Warnings,
  type AppControl,
  type Display,
  type Driver,
  type Frame,
  type KeySink,
  type LaunchedApp,
  type PageQuery,
  type Query,
  type ReadRequest,
  type ScreenReading,
  type Scripting,
  type TouchSink,
} from '@thumbwright/core';
import { decodeImage } from '@thumbwright/imaging';
import { addressToOpen, appOf, BLANK } from './address.ts';
import type { Browser } from './browser.ts';
import { fitFrame } from './fit-frame.ts';
import { Keyboard } from './keyboard.ts';
import { Page } from './page.ts';
import { Pointer, type PointerMode } from './pointer.ts';
import { execute, runCommand } from './script.ts';

export interface PageOptions {
  id: string;
  backend: string;
  pointer?: PointerMode;
  /** The page to open at once. */
  firstPage?: string;
}

/** Takes the browser over: it is closed with the driver, or at once if it cannot be driven. */
export async function drivePage(
  browser: Browser,
  options: PageOptions,
  signal?: AbortSignal,
): Promise<Driver> {
  const driver = new PageDriver(browser, options);
  try {
    // A page may open a dialog as it loads, and the window's size cannot be read behind one.
    await driver.read({ detail: 'displays' }, signal);
    if (options.firstPage) await driver.launch(options.firstPage, { restart: false }, signal);
    return driver;
  } catch (error) {
    await browser.close();
    throw error;
  }
}

class PageDriver implements Driver, AppControl, Scripting {
  readonly id: string;
  readonly backend: string;
  readonly touch: TouchSink;
  readonly keys: KeySink;
  readonly apps: AppControl = this;
  readonly scripts: Scripting = this;
  readonly warnings = new Warnings();
  readonly #page: Page;

  constructor(browser: Browser, { id, backend, pointer = 'auto' }: PageOptions) {
    this.id = id;
    this.backend = backend;
    this.#page = new Page(browser, this.warnings.add);
    this.keys = new Keyboard(this.#page);
    this.touch = new Pointer(this.#page, pointer);
  }

  read(request: ReadRequest, signal?: AbortSignal): Promise<ScreenReading> {
    return this.#page.readScreen(request, signal);
  }

  async frame(display: Display, signal?: AbortSignal): Promise<Frame> {
    if (this.#page.prompt) {
      const cause = "a browser's dialog is open, and no picture shows it";
      throw new ThumbwrightError('CAPTURE_FAILED', cause, 'Use observe, and answer it.');
    }
    return fitFrame(await decodeImage(await this.#page.browser.screenshot(signal)), display);
  }

  async translate({ kind, value }: PageQuery, signal?: AbortSignal): Promise<Query> {
    const keys = this.#page.prompt
      ? []
      : await runCommand(this.#page.browser, 'select', [kind, value], signal);
    if (keys === null) {
      const [what, hint] =
        kind === 'css'
          ? ['a CSS selector', 'Write one such as form > button.primary.']
          : ['an XPath that selects nodes', 'Write one such as //button[text()="OK"].'];
      throw new ThumbwrightError('BAD_TARGET', `${quote(value, 80)} is not ${what}`, hint);
    }
    const list = ` ${(keys ?? []).map(Number).join(' ')} `;
    return { kind: 'xpath', value: `//*[@key][contains("${list}", concat(" ", @key, " "))]` };
  }

  async execute(script: string, args: unknown[], signal?: AbortSignal): Promise<unknown> {
    await this.#page.read(false, signal);
    this.#page.throwIfPromptOpen();
    return execute(this.#page.browser, script, args, signal);
  }

  async launch(
    app: string,
    { restart }: { restart: boolean },
    signal?: AbortSignal,
  ): Promise<LaunchedApp> {
    const url = addressToOpen(app);
    const { browser } = this.#page;
    await this.#open(url, signal);
    if (restart) {
      // Only a page can clear its own site's storage.
      await runCommand(browser, 'clearStorage', [], signal);
      await browser.clearCookies(signal);
      await this.#open(BLANK, signal);
      await this.#open(url, signal);
    }
    // The page is read again, because it may have been redirected.
    return appOf((await this.#page.read(false, signal)).url);
  }

  async stop(_app: string, signal?: AbortSignal): Promise<string> {
    const { app } = appOf((await this.#page.read(false, signal)).url);
    await this.#open(BLANK, signal);
    return app;
  }

  close(): Promise<void> {
    return this.#page.browser.close();
  }

  async #open(url: string, signal?: AbortSignal): Promise<void> {
    const page = this.#page;
    await page.read(false, signal);
    if (page.prompt) await page.answer(page.prompt.dismiss, signal);
    await page.browser.open(url, signal);
  }
}
