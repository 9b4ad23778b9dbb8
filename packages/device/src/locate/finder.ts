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
import { findDrawn } from '../read/drawn-text.ts';
import { doubtOfAbsence, needsNewTree, type Claim, type Step } from '../read/evidence.ts';
import type { Screens } from '../read/screens.ts';
import type { ReadOptions } from '../read/sighting.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { Refs } from '../refs/refs.ts';
import type { Matches, PictureSearch } from './picture-search.ts';

export type ElementQuery = Target & ElementTarget;

export interface Found extends Matches {
  snapshot: Snapshot;
  steps: Step[];
}

export interface FindOptions extends Omit<ReadOptions, 'reuse'>, Claim {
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
      if (kind === 'css' && !this.#driver.scripts?.translate) throw cssError();
      if (kind === 'image' || kind === 'describe') await this.#pictures.check({ kind, value });
    }
  }

  /** Reads the screen as freshly as the claim needs. */
  async find(target: ElementQuery, display: number, options: FindOptions = {}): Promise<Found> {
    const { claim = 'state', paid = true } = options;
    // A second search for a description would be paid for again.
    const once = paid && target.path.some(({ kind }) => kind === 'describe');
    const reuse = once ? 'none' : claim === 'state' ? 'canvas' : 'any';
    const given = once && options.snapshot?.reused ? undefined : options.snapshot;
    const snapshot = given ?? (await this.#look(target, display, { ...options, reuse }));
    const found = await this.#search(target, snapshot, options);
    if (!needsNewTree(found.steps, snapshot, options)) return found;
    const fresh = await this.#look(target, display, { ...options, reuse: 'none' });
    return this.#search(target, fresh, options);
  }

  async #search(
    target: ElementQuery,
    snapshot: Snapshot,
    options: FindOptions = {},
  ): Promise<Found> {
    const steps: Step[] = [];
    const notes: string[] = [];
    for (const selector of target.path) {
      const matches = await this.#step(selector, snapshot, steps.at(-1)?.elements, options);
      steps.push({ selector, elements: matches.elements });
      notes.push(...matches.notes);
      if (matches.elements.length > 0) continue;
      const doubt = matches.doubt ?? doubtOfAbsence(steps, snapshot, this.#refs);
      return { snapshot, steps, notes, elements: [], doubt };
    }
    return { snapshot, steps, notes, elements: steps.at(-1)?.elements ?? [] };
  }

  /** No more is read than the target needs: a picture needs no dump. */
  #look({ path }: ElementQuery, display: number, options: ReadOptions): Promise<Snapshot> {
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
    return { elements: [...new Set([...inTree, ...findDrawn(drawn, query)])], notes: [] };
  }

  async #translate({ kind, value }: PageQuery, signal?: AbortSignal): Promise<Query> {
    const { scripts } = this.#driver;
    if (scripts?.translate) return scripts.translate({ kind, value }, signal);
    if (kind === 'css') throw cssError();
    return { kind, value };
  }

  async #byRef(ref: string, snapshot: Snapshot, signal?: AbortSignal): Promise<Matches> {
    const reader = this.#refs.recall(ref)?.scope.reader ?? 'tree';
    const [, kind, value = ''] = /^(image|describe)=(.*)$/s.exec(reader) ?? [];
    const selector = { kind: kind === 'image' ? 'image' : 'describe', value } as const;
    const { elements, notes } = kind
      ? await this.#pictures.find(selector, snapshot, { paid: false, signal })
      : { elements: snapshot.elements, notes: [] };
    return { elements: elements.filter((element) => element.ref === ref), notes };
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
