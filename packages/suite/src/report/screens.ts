// The screenshots of report.html, with their marks drawn over them.
import { createHash } from 'node:crypto';
import { sizeOf, type Size } from '@thumbwright/core';
import type { Screenshot } from '../device.ts';
import type { Mark, StepResult } from '../results.ts';
import { attributes, escapeMarkup as text } from './markup.ts';

/** Past this many bytes, only the steps that need attention keep their screenshots, so that the page still opens. */
const PICTURE_BUDGET = 50_000_000;
const MAX_LABEL = 120;
const LEGEND = { touched: 'Touched', target: 'Target', near: 'Near match' };

interface View {
  screenshot: Screenshot;
  marks: Mark[];
  caption: string;
}

/**
 * A touch is drawn on the screenshot before its step, since the screen after it may show something
 * else in that place.
 */
function viewsOf(step: StepResult, previous: Screenshot | undefined): View[] {
  const { screenshot, marks = [], verdict } = step;
  if (!screenshot) return [];
  const touched = marks.filter(({ kind }) => kind === 'touched');
  const after = { screenshot, marks, caption: 'After the step' };
  if (touched.length === 0 || verdict === 'unchanged') return [after];
  if (!previous?.screen || (previous.display ?? 0) !== (screenshot.display ?? 0))
    return [{ ...after, caption: 'After the step. The touch was on the screen before it.' }];
  return [
    { screenshot: previous, marks: touched, caption: 'Before the step' },
    { ...after, marks: marks.filter((mark) => !touched.includes(mark)) },
  ];
}

/** Letters tell several marks apart. Numbers would be taken for indexes. */
function letterOf(mark: Mark, marks: Mark[]): string {
  const labelled = marks.filter(({ label }) => label);
  return labelled.length > 1 && mark.label ? String.fromCharCode(65 + labelled.indexOf(mark)) : '';
}

function shapeOf({ kind, bounds }: Mark, letter: string, screen: Size): string {
  const unit = Math.round(Math.max(screen.width, screen.height) / 45);
  const [size, x, y] = [sizeOf(bounds), bounds.left, bounds.top];
  const isPoint = size.width === 0 && size.height === 0;
  const shape = isPoint
    ? `circle${attributes({ cx: x, cy: y, r: unit / 2 })}`
    : `rect${attributes({ x, y, ...size })}`;
  // A letter goes beside its box where there is room, so that it hides none of the label.
  const corner = { x: x > unit ? x - unit : bounds.right - unit, y: y + unit, 'font-size': unit };
  const name = letter && `<text${attributes(corner)}>${letter}</text>`;
  return `<${shape} class="halo"/><${shape}${attributes({ class: kind })}/>${name}`;
}

function legendOf(marks: Mark[]): string {
  const lines = marks.map((mark) => {
    const { kind, label } = mark;
    if (!label) return '';
    const short = label.length > MAX_LABEL ? `${label.slice(0, MAX_LABEL)}…` : label;
    return `<span><b>${`${LEGEND[kind]} ${letterOf(mark, marks)}`.trim()}:</b> ${text(short)}</span>`;
  });
  return lines.join('');
}

/** The screenshots of one page. Each picture is stored once, however often it is shown. */
export class Screens {
  /** Some were left out for the page's size. */
  overBudget = false;
  readonly #ids = new Map<string, string>();
  #bytes = 0;

  /** The screens of `steps[index]`. `large` ones have captions. */
  of(steps: StepResult[], index: number, large = false): string {
    const step = steps[index];
    if (!step) return '';
    const needed = large || Boolean(step.error ?? step.healing ?? step.warnings);
    const figures = viewsOf(step, screenshotBefore(steps, index)).map((view) =>
      this.#figure(view, needed, large),
    );
    return figures.some(Boolean) ? `<div class="screens">${figures.join('')}</div>` : '';
  }

  #figure({ screenshot, marks, caption }: View, needed: boolean, large: boolean): string {
    const { data, screen } = screenshot;
    const key = createHash('sha256').update(data).digest('base64');
    const known = screen && this.#ids.get(key);
    if (!known && !needed && this.#bytes + data.length > PICTURE_BUDGET) {
      this.overBudget = true;
      return '';
    }
    if (!known) this.#bytes += data.length;
    const source = (): string =>
      `data:${text(screenshot.mimeType)};base64,${Buffer.from(data).toString('base64')}`;
    const framed = (picture: string, style?: string): string =>
      `<figure${attributes({ style })}><div class="frame" tabindex="0" title="${caption}">${picture}</div>` +
      `${large ? `<figcaption>${caption}${screen ? legendOf(marks) : ''}</figcaption>` : ''}</figure>`;
    if (!screen) return framed(`<img class="shot" alt="${caption}" src="${source()}">`);

    const id = known ?? `picture${this.#ids.size}`;
    this.#ids.set(key, id);
    const image = known
      ? `<use href="#${id}"/>`
      : `<image id="${id}" width="100%" height="100%" preserveAspectRatio="none" href="${source()}"/>`;
    const shapes = marks.map((mark) => shapeOf(mark, letterOf(mark, marks), screen)).join('');
    const viewBox = `0 0 ${screen.width} ${screen.height}`;
    return framed(
      `<svg class="shot" role="img"${attributes({ 'aria-label': caption, viewBox })}>${image}${shapes}</svg>`,
      `--ratio:${(screen.width / screen.height).toFixed(4)}`,
    );
  }
}

/**
 * The screenshot that was taken last before a step, unless input has gone out since. A step that
 * holds others takes its own after theirs.
 */
function screenshotBefore(steps: StepResult[], index: number): Screenshot | undefined {
  let depth = steps[index]?.depth ?? 0;
  for (let at = index - 1; at >= 0; at--) {
    const step = steps[at] as StepResult;
    if (step.depth < depth) depth = step.depth;
    else if (step.screenshot ?? step.verdict ?? step.marks) return step.screenshot;
  }
  return undefined;
}
