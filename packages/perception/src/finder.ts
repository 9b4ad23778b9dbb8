import {
  centerOf,
  containsPoint,
  parseTarget,
  ThumbwrightError,
  type Driver,
  type Element,
  type ElementTarget,
  type PageQuery,
  type Query,
  type Selector,
  type Target,
} from '@thumbwright/core';
import { findElements } from '@thumbwright/ui-tree';
import { findDrawn } from './drawn-text.ts';
import type { Matches, PictureSearch } from './picture-search.ts';
import type { Refs } from './refs.ts';
import type { Screens } from './screens.ts';
import type { ReadOptions } from './sighting.ts';
import type { Snapshot } from './snapshot.ts';

export type ElementQuery = Target & ElementTarget;

export interface Found extends Matches {
  snapshot: Snapshot;
}

export interface FindOptions extends ReadOptions {
  /** A look at the display that was just taken, to be used if it will do. */
  snapshot?: Snapshot;
  /** Whether `describe=` may cost money. Default: yes. */
  paid?: boolean;
}

/** Lists every element that a target names. */
export class Finder {
  readonly #driver: Driver;
  readonly #screens: Screens;
  readonly #refs: Refs;
  readonly #pictures: PictureSearch;

  constructor(driver: Driver, screens: Screens, refs: Refs, pictures: PictureSearch) {
    this.#driver = driver;
    this.#screens = screens;
    this.#refs = refs;
    this.#pictures = pictures;
  }

  /** Fails now for a target that would fail on any screen. */
  async check({ path }: ElementQuery): Promise<void> {
    for (const { kind, value } of path) {
      if (kind === 'css' && !this.#driver.translate) throw cssError();
      if (kind === 'image' || kind === 'describe') await this.#pictures.check({ kind, value });
    }
  }

  async find(target: ElementQuery, display: number, options: FindOptions = {}): Promise<Found> {
    const snapshot = options.snapshot ?? (await this.#look(target, display, options));
    const found: Found = { snapshot, elements: [], notes: [] };
    let scopes: Element[] | undefined;
    for (const selector of target.path) {
      const step = await this.#step(selector, snapshot, scopes, options);
      found.notes.push(...step.notes);
      found.unsure ||= step.unsure;
      scopes = step.elements;
      if (scopes.length === 0) break;
    }
    return { ...found, elements: scopes ?? [] };
  }

  /** No more is read than the target needs: a picture needs no dump. */
  #look({ path }: ElementQuery, display: number, options: FindOptions): Promise<Snapshot> {
    const scopes = path.map(({ kind, value }) =>
      kind === 'ref' ? this.#refs.recall(value)?.scope : { reader: kind, treeless: false },
    );
    if (scopes.every((scope) => /^(image|describe)/.test(scope?.reader ?? ''))) {
      return this.#screens.glance(display, options.signal);
    }
    const source = scopes.some((scope) => scope?.treeless) ? 'pixels' : options.source;
    return this.#screens.read(display, { ...options, source });
  }

  async #step(
    selector: Selector,
    snapshot: Snapshot,
    scopes: Element[] | undefined,
    { paid = true, signal }: FindOptions,
  ): Promise<Matches> {
    const inScope = ({ bounds }: Element): boolean =>
      !scopes || scopes.some((scope) => containsPoint(scope.bounds, centerOf(bounds)));
    const { kind, value } = selector;
    if (kind === 'image' || kind === 'describe') {
      const found = await this.#pictures.find({ kind, value }, snapshot, { paid, signal });
      return { ...found, elements: found.elements.filter(inScope) };
    }
    if (kind === 'ref') {
      const found = await this.#byRef(value, snapshot, signal);
      return { ...found, elements: found.elements.filter(inScope) };
    }
    const query =
      kind === 'css' || kind === 'xpath'
        ? await this.#translate({ kind, value }, signal)
        : { kind, value };
    const { tree } = snapshot;
    const inTree = (scopes ?? [undefined]).flatMap((scope) =>
      tree ? findElements(tree, query, scope) : [],
    );
    const drawn = snapshot.elements.filter(
      (element) => element.source === 'ocr' && inScope(element),
    );
    const matches = new Set([...inTree, ...findDrawn(drawn, query)]);
    // An id is never in the pixels, and text is only there if they were read.
    const isText = kind === 'text' || kind === 'contains';
    const unread = snapshot.drawn.length > 0 && !snapshot.textRead && (isText || tree?.empty);
    return { elements: [...matches], notes: [], unsure: !tree || unread };
  }

  async #translate({ kind, value }: PageQuery, signal?: AbortSignal): Promise<Query> {
    if (this.#driver.translate) return this.#driver.translate({ kind, value }, signal);
    if (kind === 'css') throw cssError();
    return { kind, value };
  }

  async #byRef(ref: string, snapshot: Snapshot, signal?: AbortSignal): Promise<Matches> {
    const reader = this.#refs.recall(ref)?.scope.reader ?? 'tree';
    let found: Matches = { elements: snapshot.elements, notes: [] };
    if (reader === 'tree') found.unsure = !snapshot.tree;
    else if (reader === 'ocr') found.unsure = !snapshot.textRead && snapshot.drawn.length > 0;
    else {
      const [, kind, value = ''] = /^(image|describe)=(.*)$/s.exec(reader) ?? [];
      const selector = { kind: kind === 'image' ? 'image' : 'describe', value } as const;
      found = {
        ...(await this.#pictures.find(selector, snapshot, { paid: false, signal })),
        unsure: false,
      };
    }
    return { ...found, elements: found.elements.filter((element) => element.ref === ref) };
  }
}

function cssError(): ThumbwrightError {
  const hint = 'Use a label, #id or xpath=.';
  return new ThumbwrightError('UNSUPPORTED', 'css= needs a browser, and this is a device', hint);
}

/** Parses a target that has to name elements. */
export function parseQuery(text: string): ElementQuery {
  const target = parseTarget(text);
  if (target.kind === 'element') return target;
  const cause = `${text} is a ${target.kind}, and an element is needed here`;
  throw new ThumbwrightError('BAD_TARGET', cause, 'Use a ref, a label, #id, xpath= or image=.');
}
