import {
  centerOf,
  containsPoint,
  intersect,
  parseTarget,
  quote,
  ThumbwrightError,
  type Driver,
  type Element,
  type ElementTarget,
  type PageQuery,
  type Query,
  type Selector,
  type Target,
} from '@thumbwright/core';
import { findElements, PathWalk, type PathLimits } from '@thumbwright/ui-tree';
import { findOcrMatches } from '../pixels/match-text.ts';
import { isIcon } from '../read/drawn-evidence.ts';
import {
  needsNewTree,
  whyInconclusive,
  type ClaimOptions,
  type SelectorResult,
} from '../read/evidence.ts';
import type { ScreenReader } from '../read/screen-reader.ts';
import type { ReadOptions, Snapshot } from '../read/snapshot.ts';
import type { Refs } from '../refs/refs.ts';
import { CssSearch } from './css-search.ts';
import { findByNodeSelector, type CssResult } from './node-search.ts';
import { findImage, type ImageSources, type SearchResult } from './image-search.ts';

export type ElementQuery = Target & ElementTarget;

export interface FindResult extends SearchResult {
  snapshot: Snapshot;
  results: SelectorResult[];
}

export interface FindOptions extends Omit<ReadOptions, 'reuse'>, ClaimOptions {
  /** A snapshot that was just taken, to be used if it is enough for the claim. */
  snapshot?: Snapshot;
  /** Whether `describe=` may cost money. Default: yes. */
  paid?: boolean;
}

/** Finds every element that a target names. `#matchSelector` has a branch for each target form. */
export class TargetFinder {
  readonly #driver: Driver;
  readonly #screens: ScreenReader;
  readonly #refs: Refs;
  readonly #images: ImageSources;
  readonly #css: CssSearch | undefined;

  constructor(driver: Driver, screens: ScreenReader, images: ImageSources) {
    this.#driver = driver;
    this.#screens = screens;
    this.#refs = images.refs;
    this.#images = images;
    this.#css = driver.webPages && new CssSearch(driver.webPages);
  }

  /** Throws for a target that would fail on any screen. */
  async check({ path }: ElementQuery): Promise<void> {
    for (const { kind, value } of path) {
      if (kind === 'css' && !this.#css && !this.#driver.scripts?.translate) throw cssError();
      if (kind === 'image') await this.#images.templates.load(value);
    }
  }

  /** Reads the screen as freshly as the claim needs. */
  async find(
    target: ElementQuery,
    display: number,
    options: FindOptions = {},
  ): Promise<FindResult> {
    const { claim = 'state', paid = true } = options;
    // A second search for a `describe=` target would cost money again.
    const once = paid && target.path.some(({ kind }) => kind === 'describe');
    const reuse = once ? 'none' : claim === 'state' ? 'canvas' : 'any';
    const given = once && options.snapshot?.reused ? undefined : options.snapshot;
    const snapshot = given ?? (await this.#read(target, display, { ...options, reuse }));
    const found = await this.#search(target, snapshot, options);
    if (!needsNewTree(found.results, snapshot, options)) return found;
    const fresh = await this.#read(target, display, { ...options, reuse: 'none' });
    return this.#search(target, fresh, options);
  }

  async #search(
    target: ElementQuery,
    snapshot: Snapshot,
    options: FindOptions,
  ): Promise<FindResult> {
    const results: SelectorResult[] = [];
    const notes: string[] = [];
    const walk = new PathWalk(snapshot.tree);
    for (const selector of target.path) {
      const { scopes } = walk;
      const matches: SearchResult =
        selector.kind === 'nearest'
          ? { elements: snapshot.elements, notes: [] }
          : await this.#matchSelector(selector, snapshot, walk.limitsFor(selector), options);
      const elements = walk.step(selector, matches.elements);
      results.push({ selector, elements, scopes, searched: matches.searched });
      notes.push(...matches.notes);
      if (elements.length > 0) continue;
      const inconclusive = matches.inconclusive ?? whyInconclusive(results, snapshot, this.#refs);
      return { snapshot, results, notes, elements: [], inconclusive, missed: matches.missed };
    }
    return { snapshot, results, notes, elements: results.at(-1)?.elements ?? [] };
  }

  /** Reads no more than the target needs: an image target needs no dump. */
  #read({ path }: ElementQuery, display: number, options: ReadOptions): Promise<Snapshot> {
    const scopes = path.map(({ kind, value }) =>
      kind === 'ref' ? this.#refs.recall(value)?.scope : { reader: kind, treeless: false },
    );
    if (scopes.every((scope) => /^(image|describe)/.test(scope?.reader ?? ''))) {
      return this.#screens.captureOnly(display, options.signal);
    }
    const source = scopes.some((scope) => scope?.treeless) ? 'pixels' : options.source;
    return this.#screens.read(display, { ...options, source });
  }

  async #matchSelector(
    selector: Exclude<Selector, { kind: 'nearest' }>,
    snapshot: Snapshot,
    { scopes, admits }: PathLimits,
    { paid = true, signal }: FindOptions,
  ): Promise<SearchResult> {
    const inScope = ({ bounds, drawn }: Element): boolean =>
      !scopes ||
      scopes.some((scope) => containsPoint(scope.bounds, centerOf(drawn?.matched ?? bounds)));
    const mayBeInScope = ({ bounds }: Element): boolean =>
      !scopes || scopes.some((scope) => intersect(scope.bounds, bounds));
    const { kind, value } = selector;
    if (kind === 'image' || kind === 'describe') {
      const found = await findImage({ kind, value }, snapshot, { ...this.#images, paid, signal });
      return { ...found, elements: found.elements.filter(inScope) };
    }
    if (kind === 'icon') return this.#byIcon(value, snapshot, inScope, signal);
    if (kind === 'ref') {
      const found = await this.#byRef(value, snapshot, signal);
      return { ...found, elements: found.elements.filter(inScope) };
    }
    if (kind === 'maestro') {
      const found = await findByNodeSelector(value, snapshot, (css) =>
        this.#nodesByCss(css, snapshot, signal),
      );
      return { ...found, elements: found.elements.filter(inScope) };
    }
    if (kind === 'css' && this.#css) return this.#css.find(value, snapshot, scopes, signal);
    const query =
      kind === 'css' || kind === 'xpath'
        ? await this.#translate({ kind, value }, signal)
        : { kind, value };
    const { tree } = snapshot;
    const inTree = (scopes ?? [undefined]).flatMap((scope) =>
      tree ? findElements(tree, query, scope, admits) : [],
    );
    const drawn = findOcrMatches(
      snapshot.elements.filter((element) => mayBeInScope(element) && hasLine(element, admits)),
      query,
    );
    return { elements: [...new Set(inTree), ...drawn.filter(inScope)], notes: [] };
  }

  async #nodesByCss(value: string, snapshot: Snapshot, signal?: AbortSignal): Promise<CssResult> {
    if (!this.#css)
      return { matches: (await this.#translate({ kind: 'css', value }, signal)).value };
    const found = await this.#css.find(value, snapshot, undefined, signal);
    // With no page on the screen, no node can match.
    const hasPage = snapshot.tree?.elements.some(({ role }) => role === 'web');
    return {
      matches: found.keys ?? new Set(),
      inconclusive: hasPage ? found.inconclusive : undefined,
    };
  }

  /** A reading looks for a saved icon only at its likely sizes, so a miss is checked by a full search. */
  async #byIcon(
    value: string,
    snapshot: Snapshot,
    inScope: (element: Element) => boolean,
    signal?: AbortSignal,
  ): Promise<SearchResult> {
    const listed = snapshot.elements.filter(
      (element) => isIcon(element, value) && inScope(element),
    );
    if (listed.length > 0) return { elements: listed, notes: [] };
    const { templates } = this.#images;
    const saved = await templates.namedIn(snapshot.window.app);
    const name = saved.find((template) => isIcon(template, value))?.name;
    if (name === undefined) {
      const note = `the template ${quote(value)} is no saved name in this app: write image=${value}, or save it here with save_template`;
      return { elements: [], notes: (await templates.has(value)) ? [note] : [] };
    }
    const selector = { kind: 'image', value: `${name}.png` } as const;
    const found = await findImage(selector, snapshot, { ...this.#images, paid: false, signal });
    return { ...found, elements: found.elements.filter(inScope), searched: true };
  }

  async #translate({ kind, value }: PageQuery, signal?: AbortSignal): Promise<Query> {
    const { scripts } = this.#driver;
    if (scripts?.translate) return scripts.translate({ kind, value }, signal);
    if (kind === 'css') throw cssError();
    return { kind, value };
  }

  async #byRef(ref: string, snapshot: Snapshot, signal?: AbortSignal): Promise<SearchResult> {
    const reader = this.#refs.recall(ref)?.scope.reader ?? 'tree';
    const [, kind, value = ''] = /^(image|describe)=(.*)$/s.exec(reader) ?? [];
    const selector = { kind: kind === 'image' ? 'image' : 'describe', value } as const;
    const { elements, notes } = kind
      ? await findImage(selector, snapshot, { ...this.#images, paid: false, signal })
      : { elements: snapshot.elements, notes: [] };
    return { elements: elements.filter((element) => element.ref === ref), notes };
  }
}

/** Whether the element has a drawn line on the side that is asked for, so that a match elsewhere does not win. */
function hasLine(element: Element, admits: PathLimits['admits'] = () => true): boolean {
  const { drawn } = element;
  return (
    drawn?.lines.some(({ bounds }) =>
      admits({ ...element, drawn: { ...drawn, matched: bounds } }),
    ) ?? false
  );
}

function cssError(): ThumbwrightError {
  const hint = 'Use a label, #id or xpath=.';
  return new ThumbwrightError('UNSUPPORTED', 'css= needs a browser, or a device on adb', hint);
}

/** Parses a target that has to name elements. */
export function parseQuery(text: string): ElementQuery {
  const target = parseTarget(text);
  if (target.kind === 'element') return target;
  const cause = `${text} is a ${target.kind}, and an element is needed here`;
  throw new ThumbwrightError('BAD_TARGET', cause, 'Use a ref, a label, #id, xpath= or image=.');
}
