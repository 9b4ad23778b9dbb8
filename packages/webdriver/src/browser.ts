import type { Browser, Dialog, KeyEvent, Tick } from '@thumbwright/browser';
import { hasCode, ThumbwrightError, type Point, type Size } from '@thumbwright/core';
import { keySource, pointerSources, typing, wheelSource } from './actions.ts';
import { hasWebDriverError, ignoring, type WebDriverClient } from './client.ts';

/** With eager loading, a slow image does not hold a page up. */
export const BROWSER_DEFAULTS = {
  pageLoadStrategy: 'eager',
  timeouts: { pageLoad: 30_000, script: 30_000 },
};

/** A browser behind a WebDriver session. */
export class WebDriverBrowser implements Browser {
  // chromedriver forgets a finger that is down when a call ends.
  readonly touch = 'whole';
  readonly #client: WebDriverClient;
  readonly #afterClose: (() => Promise<void>) | undefined;
  /** The tabs that were open at the last check. The one in use comes last. */
  #tabs: string[] = [];

  constructor(client: WebDriverClient, afterClose?: () => Promise<void>) {
    this.#client = client;
    this.#afterClose = afterClose;
  }

  /** WebDriver sizes the window, of which the page gets only a part. */
  async resize({ width, height }: Size, signal?: AbortSignal): Promise<void> {
    const script = 'return [outerWidth - innerWidth, outerHeight - innerHeight]';
    const [x = 0, y = 0] = (await this.#client.execute(script, [], signal)) as number[];
    await this.#client.post('/window/rect', { width: width + x, height: height + y }, signal);
  }

  async evaluate(expression: string, signal?: AbortSignal): Promise<string | undefined> {
    const value = await unlessBlocked(this.#client.execute(`return ${expression}`, [], signal));
    return typeof value === 'string' ? value : undefined;
  }

  async dialog(signal?: AbortSignal): Promise<Dialog | undefined> {
    const text = await this.#client.get('/alert/text', signal).catch(ignoring('no such alert'));
    // WebDriver does not say which kind it is.
    return text === undefined
      ? undefined
      : { kind: 'unknown', message: typeof text === 'string' ? text : '', value: '' };
  }

  async answer(accept: boolean, text: string | undefined, signal?: AbortSignal): Promise<void> {
    try {
      if (text) await this.#client.post('/alert/text', { text }, signal);
      await this.#client.post(accept ? '/alert/accept' : '/alert/dismiss', {}, signal);
    } catch (error) {
      if (hasWebDriverError(error, 'element not interactable')) {
        throw new ThumbwrightError('UNSUPPORTED', 'this dialog takes no text', 'Tap OK or Cancel.');
      }
      if (!hasWebDriverError(error, 'no such alert')) throw error;
    }
  }

  screenshot(signal?: AbortSignal): Promise<Uint8Array> {
    return this.#client.screenshot(signal);
  }

  point(ticks: Tick[], signal?: AbortSignal): Promise<void> {
    return this.#perform(pointerSources(ticks), signal);
  }

  wheel(at: Point, by: Point, signal?: AbortSignal): Promise<void> {
    return this.#perform([wheelSource(at, by)], signal);
  }

  keys(events: KeyEvent[], signal?: AbortSignal): Promise<void> {
    return this.#perform([keySource(events)], signal);
  }

  type(text: string, signal?: AbortSignal): Promise<void> {
    return this.keys(typing(text), signal);
  }

  async open(url: string, signal?: AbortSignal): Promise<void> {
    if (this.#tabs.length === 0) await this.followTabs(signal);
    await unlessBlocked(this.#client.post('/url', { url }, signal)).catch((error: unknown) => {
      if (!hasCode(error, 'COMMAND_FAILED')) throw error;
      throw new ThumbwrightError('LAUNCH_FAILED', error.message, 'Check that the site is up.');
    });
  }

  async go(where: 'back' | 'forward' | 'refresh', signal?: AbortSignal): Promise<void> {
    await unlessBlocked(this.#client.post(`/${where}`, {}, signal));
  }

  async clearCookies(signal?: AbortSignal): Promise<void> {
    await unlessBlocked(this.#client.delete('/cookie', signal));
  }

  async followTabs(signal?: AbortSignal): Promise<void> {
    const open = (await this.#client.get('/window/handles', signal)) as string[];
    const before = this.#tabs;
    this.#tabs = [...new Set([...before.filter((tab) => open.includes(tab)), ...open])];
    const handle = this.#tabs.at(-1);
    if (handle !== before.at(-1)) await this.#client.post('/window', { handle }, signal);
  }

  async close(): Promise<void> {
    await this.#client.close();
    await this.#afterClose?.();
  }

  async #perform(actions: object[], signal?: AbortSignal): Promise<void> {
    if (actions.length === 0) return;
    const performing = unlessBlocked(this.#client.post('/actions', { actions }, signal));
    // The input may have closed its own tab.
    await performing.catch(ignoring('no such window'));
  }
}

function unlessBlocked(command: Promise<unknown>): Promise<unknown> {
  return command.catch(ignoring('unexpected alert open'));
}
