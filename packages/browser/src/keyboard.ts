import { sleep, unsupported, type KeyInput, type KeySink } from '@thumbwright/core';
import { checkTypeable, keyNamed, type Key } from './key-names.ts';
import type { Page } from './page.ts';
import type { Prompt } from './prompts.ts';
import { runCommand } from './script.ts';

const HISTORY = { BACK: 'back', FORWARD: 'forward', REFRESH: 'refresh' } as const;
const LONG_PRESS_MS = 600;
/** Text goes in chunks, so that each call ends well within its deadline and a cancel is prompt. */
const CHUNK = /[^]{1,100}/gu;

type WebKey = Required<Key>;

/** Keys and text, for the page or for the prompt over it. */
export class Keyboard implements KeySink {
  readonly checkText = checkTypeable;
  readonly #page: Page;
  readonly #held = new Map<string, WebKey>();

  constructor(page: Page) {
    this.#page = page;
  }

  get held(): string[] {
    return [...this.#held.keys()];
  }

  async press(
    { keys: names, action, source, holdMs }: KeyInput,
    signal?: AbortSignal,
  ): Promise<string[]> {
    if (source === 'gamepad')
      throw unsupported('a browser driver has no gamepad', 'Use the keyboard.');
    const keys = names.map(keyNamed);
    const pressed = keys.map(({ name }) => name);
    const { prompt, browser } = this.#page;
    const where = Object.entries(HISTORY).find(([name]) => name === pressed.join('+'))?.[1];
    if (prompt && action === 'press') await this.#onPrompt(prompt, pressed.join('+'), signal);
    else if (where && action === 'press') await browser.go(where, signal);
    else if (action === 'up') await this.#up(keys.map(onWeb));
    else if (action === 'down') await this.#down(keys.map(onWeb), signal);
    else {
      const webKeys = keys.map(onWeb);
      for (let times = action === 'double_press' ? 2 : 1; times > 0; times--) {
        try {
          await this.#down(webKeys, signal);
          await sleep(holdMs ?? (action === 'long_press' ? LONG_PRESS_MS : 0), signal);
        } finally {
          await this.#up(webKeys);
        }
      }
    }
    return pressed;
  }

  releaseHeld(): Promise<void> {
    return this.#up([...this.#held.values()]).catch(() => undefined);
  }

  async type(text: string, _display: number, signal?: AbortSignal): Promise<void> {
    const field = this.#page.prompt?.field;
    if (field) return void (field.text = (field.text ?? '') + text);
    this.#page.throwIfPromptOpen();
    for (const chunk of text.match(CHUNK) ?? []) await this.#page.browser.type(chunk, signal);
  }

  async erase(_current: string, _display: number, signal?: AbortSignal): Promise<void> {
    const field = this.#page.prompt?.field;
    if (field) return void (field.text = '');
    await runCommand(this.#page.browser, 'selectAll', [], signal);
    await this.press({ keys: ['DEL'], action: 'press', source: 'keyboard' }, signal);
  }

  async #onPrompt(prompt: Prompt, name: string, signal?: AbortSignal): Promise<void> {
    if (name === 'ENTER') await this.#page.answer(prompt.accept, signal);
    else if (name === 'BACK' || name === 'ESCAPE') await this.#page.answer(prompt.dismiss, signal);
    else this.#page.throwIfPromptOpen();
  }

  async #down(keys: WebKey[], signal?: AbortSignal): Promise<void> {
    this.#page.throwIfPromptOpen();
    for (const key of keys) this.#held.set(key.name, key);
    await this.#page.browser.keys(
      keys.map(({ web }) => ({ action: 'down', key: web })),
      signal,
    );
  }

  async #up(keys: WebKey[]): Promise<void> {
    const held = keys.filter(({ name }) => this.#held.delete(name)).toReversed();
    if (held.length === 0) return;
    await this.#page.browser.keys(held.map(({ web }) => ({ action: 'up', key: web })));
  }
}

function onWeb({ name, code, web }: Key): WebKey {
  if (web !== undefined) return { name, code, web };
  const hint = 'Use the keys of a keyboard, or a plain press of BACK, FORWARD or REFRESH.';
  throw unsupported(`a page cannot be sent ${name}`, hint);
}
