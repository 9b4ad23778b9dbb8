import {
  hasCode,
  sleep,
  ThumbwrightError,
  type ReadRequest,
  type ScreenReading,
  type WarningListener,
} from '@thumbwright/core';
import type { Browser } from './browser.ts';
import { dialogPrompt, layOut, type Prompt } from './prompts.ts';
import type { Reading, Viewport } from './reading.ts';
import { runCommand } from './script.ts';
import { screenOf } from './windows.ts';

/** Two readings this far apart have to agree. */
const QUIET_MS = 80;
const SETTLE_LIMIT_MS = 2000;
/** The page gets this many readings to settle, even on a link so slow that the time is up first. */
const LEAST_READINGS = 4;
const READ_ATTEMPTS = 4;

/** What a browser shows: its page, or the prompt that is over it. */
export class Page {
  readonly browser: Browser;
  prompt: Prompt | undefined;
  readonly #warn: WarningListener;
  #last: Pick<Reading, 'url' | 'viewport'> | undefined;

  constructor(browser: Browser, warn: WarningListener) {
    this.#warn = warn;
    this.browser = browser;
  }

  async viewport(signal?: AbortSignal): Promise<Viewport> {
    return (this.#last ?? (await this.read(false, signal))).viewport;
  }

  async readScreen(
    { detail, afterInput }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading> {
    const tree = detail === 'tree';
    if (!afterInput) {
      // A tab may open well after the page that opened it has settled.
      if (tree && !this.prompt) await this.browser.followTabs(signal);
      return { ...screenOf(await this.read(tree, signal)), settled: true };
    }
    const end = performance.now() + SETTLE_LIMIT_MS;
    let before = '';
    for (let readings = 1; ; readings++) {
      if (!this.prompt) await this.browser.followTabs(signal);
      const reading = await this.read(tree, signal);
      const now = JSON.stringify(reading);
      const settled = now === before && !reading.busy;
      const timeUp = readings >= LEAST_READINGS && performance.now() > end;
      if (settled || timeUp) return { ...screenOf(reading), settled };
      before = now;
      await sleep(QUIET_MS, signal);
    }
  }

  async read(tree: boolean, signal?: AbortSignal): Promise<Reading> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#read(tree, signal);
      } catch (error) {
        // A navigation takes the document away from under a script.
        if (attempt === READ_ATTEMPTS || !hasCode(error, 'DUMP_FAILED', 'COMMAND_FAILED'))
          throw error;
        await sleep(QUIET_MS, signal);
        await this.browser.followTabs(signal);
      }
    }
  }

  /** Closes the prompt by one of its own actions. */
  async answer(act: Prompt['accept'], signal?: AbortSignal): Promise<void> {
    this.prompt = undefined;
    await act(signal);
  }

  throwIfPromptOpen(): void {
    if (!this.prompt) return;
    const hint = 'Tap one of its buttons, or press BACK.';
    throw new ThumbwrightError('COVERED', "a browser's dialog is open", hint, {
      delivery: 'not_sent',
    });
  }

  async #read(tree: boolean, signal?: AbortSignal): Promise<Reading> {
    if (!this.prompt) {
      const reading = await runCommand(this.browser, 'read', [tree], signal);
      if (reading) {
        if (reading.cut) this.#warn('the page shows too many elements; the last are left out');
        this.#last = { url: reading.url, viewport: reading.viewport };
        return reading;
      }
      const dialog = await this.browser.dialog(signal);
      this.prompt ??= dialog && dialogPrompt(this.browser, dialog);
    }
    if (!this.prompt || !this.#last) {
      throw new ThumbwrightError('DUMP_FAILED', 'the page is blocked by a dialog', 'Try again.');
    }
    const root = layOut(this.prompt, this.#last.viewport);
    return { ...this.#last, root, modal: true, busy: false, cut: false };
  }
}
