// A browser draws its dialogs and a select's options outside the page, where no script, screenshot
// or click reaches. They are laid out here instead, so that they are read and tapped like the rest.
import { containsPoint, type Point } from '@thumbwright/core';
import type { Browser, Dialog } from './browser.ts';
import type { Choices, PageNode, Viewport } from './reading.ts';
import { runCommand } from './script.ts';

const ROW_HEIGHT = 32;

type Act = (signal?: AbortSignal) => Promise<unknown>;

export interface Row extends Omit<PageNode, 'box'> {
  act?: Act;
}

export interface Prompt {
  rows: Row[];
  /** The row that takes typed text. */
  field?: Row;
  accept: Act;
  dismiss: Act;
}

export function dialogPrompt(browser: Browser, { kind, message, value }: Dialog): Prompt {
  const field: Row | undefined =
    kind === 'prompt' || kind === 'unknown'
      ? { kind: 'field', name: 'Answer', text: value, clickable: true, focused: true }
      : undefined;
  const accept: Act = (signal) => browser.answer(true, field?.text, signal);
  const dismiss: Act = (signal) => browser.answer(false, undefined, signal);
  const rows: Row[] = [{ kind: 'box', text: message }, ...(field ? [field] : [])];
  rows.push({ kind: 'button', text: 'OK', clickable: true, act: accept });
  if (kind !== 'alert')
    rows.push({ kind: 'button', text: 'Cancel', clickable: true, act: dismiss });
  return { rows, field, accept, dismiss };
}

export function choicesPrompt(browser: Browser, { key, options }: Choices): Prompt {
  const rows = options.map(({ index, ...option }): Row => {
    const act: Act = (signal) => runCommand(browser, 'choose', [key, index], signal);
    return { kind: 'button', ...option, clickable: true, act: option.disabled ? undefined : act };
  });
  const close: Act = () => Promise.resolve();
  return { rows, accept: close, dismiss: close };
}

/** Every row is on show, in as many columns as that takes. */
export function layOut({ rows }: Prompt, { width, height, scale, left, top }: Viewport): PageNode {
  const perColumn = Math.max(1, Math.floor(height / scale / ROW_HEIGHT));
  const columnWidth = width / scale / Math.max(1, Math.ceil(rows.length / perColumn));
  const children = rows.map(({ act: _act, ...row }, at) => {
    const x = left + Math.floor(at / perColumn) * columnWidth;
    const y = top + (at % perColumn) * ROW_HEIGHT;
    return { ...row, box: { left: x, top: y, right: x + columnWidth, bottom: y + ROW_HEIGHT } };
  });
  const bottom = top + Math.min(rows.length, perColumn) * ROW_HEIGHT;
  return { kind: 'box', box: { left, top, right: left + width / scale, bottom }, children };
}

export function rowAt(prompt: Prompt, viewport: Viewport, point: Point): Row | undefined {
  const { children = [] } = layOut(prompt, viewport);
  return prompt.rows[children.findIndex(({ box }) => containsPoint(box, point))];
}
