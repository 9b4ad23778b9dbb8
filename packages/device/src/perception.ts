import {
  centerOf,
  containsPoint,
  hasCode,
  parseTarget,
  quote,
  rectOf,
  ThumbwrightError,
  type Display,
  type Driver,
  type Element,
  type Point,
  type Rect,
  type Target,
} from '@thumbwright/core';
import { nearMatches } from '@thumbwright/ui-tree';
import { aimAt } from './locate/aim.ts';
import { choose, doubtNote, refuseLookalike, type ChoiceOptions } from './locate/choice.ts';
import { Finder, type ElementQuery } from './locate/finder.ts';
import type { MeteredVision } from './locate/metered-vision.ts';
import type { TextSources } from './locate/phrase-boxes.ts';
import { PictureSearch } from './locate/picture-search.ts';
import { frameOf, placePoint, placeRegion, type Placing } from './locate/points.ts';
import { Templates, type LocateFile } from './locate/templates.ts';
import type { TextReader } from './read/drawn-text.ts';
import { namingAreas } from './read/movement.ts';
import { polls } from './read/polls.ts';
import { Screens } from './read/screens.ts';
import type { Source } from './read/sighting.ts';
import { screenOf, type Screen, type Snapshot } from './read/snapshot.ts';
import { countingIds, emptyMemory, type DeviceMemory, type IdSource } from './refs/memory.ts';
import { Refs } from './refs/refs.ts';

export interface PerceptionOptions {
  /** What an earlier run left, which this one goes on writing to. */
  memory?: DeviceMemory;
  /** Numbers for refs. By default they count from 1. */
  ids?: IdSource;
  ocr?: TextReader;
  vision?: MeteredVision;
  /** The folder of `image=` templates. Default: the working directory. */
  templates?: string;
  /** Confines the paths of templates outside that folder. */
  locateFile?: LocateFile;
  /** How long a dump may wait on a screen that keeps moving. */
  idleTimeoutMs?: number;
}

export interface LocateOptions extends ChoiceOptions {
  display?: number;
  /** How long the element may take to appear. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

interface Located {
  display: Display;
  /** Absent for a point or a region, which need no look at the screen. */
  element?: Element;
  snapshot?: Snapshot;
  /** Where a change on the screen would put the match in doubt. */
  namedIn?: Rect[];
  notes: string[];
}

export interface Spot extends Located {
  point: Point;
}

export interface Area extends Located {
  region: Rect;
}

/** What is on a device's screens, and where a target is. */
export class Perception {
  readonly screens: Screens;
  readonly finder: Finder;
  readonly refs: Refs;
  readonly memory: DeviceMemory;
  readonly templates: Templates;
  readonly vision: MeteredVision | undefined;
  readonly #textSources: TextSources;

  constructor(driver: Driver, options: PerceptionOptions = {}) {
    const { ocr, vision, idleTimeoutMs = 4000 } = options;
    this.#textSources = { driver, ocr };
    this.vision = vision;
    this.memory = options.memory ?? emptyMemory();
    this.templates = new Templates(options.templates ?? '.', options.locateFile);
    this.refs = new Refs(this.memory, options.ids ?? countingIds());
    this.screens = new Screens(driver, { refs: this.refs, ocr, idleTimeoutMs });
    const pictures = new PictureSearch(this.refs, this.templates, vision);
    this.finder = new Finder(driver, this.screens, this.refs, pictures);
  }

  /** The display that a target itself names: by `display=`, or as its ref or screenshot came from there. */
  displayIn(target: Target): number | undefined {
    const first = target.kind === 'element' ? target.path[0] : undefined;
    const own =
      target.kind === 'element'
        ? first?.kind === 'ref'
          ? this.refs.recall(first.value)?.scope.display
          : undefined
        : frameOf(this.memory, target.space)?.display.id;
    return agreed(target, own, target.display);
  }

  displayFor(target: Target, asked: number | undefined): number {
    return agreed(target, this.displayIn(target), asked) ?? 0;
  }

  /** The screen with only the target's matches on it. With none, `near` holds what comes closest. */
  async list(
    text: string,
    { display, source, signal }: { display?: number; source?: Source; signal?: AbortSignal },
  ): Promise<Screen & { near: Element[] }> {
    const target = parseTarget(text);
    const id = this.displayFor(target, display);
    if (target.kind === 'element') {
      await this.finder.check(target);
      const found = await this.finder.find(target, id, { source, signal });
      refuseLookalike(target, found);
      const { snapshot, elements } = found;
      const near =
        elements.length > 0 ? [] : nearMatches(snapshot, target.path.at(-1)?.value ?? '');
      const notes = [...snapshot.notes, ...found.notes, ...doubtNote(found.doubt)];
      return { ...screenOf(snapshot), elements, notes, near };
    }
    const placing = await this.#placing(target, { display, signal });
    const region = target.kind === 'region' ? placeRegion(target.region, placing) : undefined;
    const point = target.kind === 'point' ? placePoint(target.point, placing) : undefined;
    const screen = screenOf(await this.screens.read(id, { source, signal }));
    const elements = screen.elements.filter(({ bounds }) =>
      region ? containsPoint(region, centerOf(bounds)) : point && containsPoint(bounds, point),
    );
    return { ...screen, elements, near: [] };
  }

  /** Where to touch. */
  async spot(text: string, options: LocateOptions = {}): Promise<Spot> {
    const target = parseTarget(text);
    if (target.kind === 'region') {
      const cause = `${quote(text, 80)} is a region, and a point is needed here`;
      throw new ThumbwrightError('BAD_TARGET', cause, 'Give a point or an element.');
    }
    if (target.kind === 'point') {
      // Device pixels need the display's size only as a check, so a run of taps shares one reading,
      // unless a turn since then could have put the point outside.
      const display = this.screens.recentDisplay(this.displayFor(target, options.display));
      if (target.space.unit === 'px' && display && insideEitherWayUp(display, target.point)) {
        return { display, point: placePoint(target.point, { ...target, display }), notes: [] };
      }
      const placing = await this.#placing(target, options);
      return { display: placing.display, point: placePoint(target.point, placing), notes: [] };
    }
    const found = await this.#element(target, options);
    const { point, notes } = await aimAt(target, found, {
      ...this.#textSources,
      signal: options.signal,
    });
    return { ...found, point, notes: [...found.notes, ...notes] };
  }

  /** What to cut out of a frame. */
  async area(text: string, options: LocateOptions = {}): Promise<Area> {
    const target = parseTarget(text);
    if (target.kind === 'point') {
      const cause = `${quote(text, 80)} is a point, and an area is needed here`;
      throw new ThumbwrightError('BAD_TARGET', cause, 'Give an element, or px:10,20..90,100.');
    }
    if (target.kind === 'region') {
      const placing = await this.#placing(target, options);
      return { display: placing.display, region: placeRegion(target.region, placing), notes: [] };
    }
    const found = await this.#element(target, options);
    return { ...found, region: found.element.bounds };
  }

  async #placing(target: Exclude<Target, ElementQuery>, options: LocateOptions): Promise<Placing> {
    const display = await this.screens.display(
      this.displayFor(target, options.display),
      options.signal,
    );
    const { text, space } = target;
    return { text, space, display, frame: frameOf(this.memory, space) };
  }

  async #element(target: ElementQuery, options: LocateOptions): Promise<Required<Located>> {
    const { signal, timeoutMs = 0 } = options;
    const display = this.displayFor(target, options.display);
    await this.finder.check(target);
    // Looking again for a description would be paid for again.
    const once = target.path.some(({ kind }) => kind === 'describe');
    let miss: unknown;
    for await (const { provisional } of polls(once ? 0 : timeoutMs, signal)) {
      const found = await this.finder.find(target, display, {
        claim: 'touch',
        provisional,
        signal,
      });
      const { snapshot, notes } = found;
      try {
        const element = choose(target, found, this.refs, options);
        const namedIn = namingAreas(element, found);
        return { display: snapshot.display, element, snapshot, namedIn, notes };
      } catch (error) {
        if (!hasCode(error, 'NOT_FOUND')) throw error;
        miss = error;
      }
    }
    throw miss;
  }
}

function insideEitherWayUp({ width, height }: Display, point: Point): boolean {
  const side = Math.min(width, height);
  return containsPoint(rectOf({ width: side, height: side }), point);
}

function agreed(
  target: Target,
  own: number | undefined,
  asked: number | undefined,
): number | undefined {
  if (own === undefined || asked === undefined || own === asked) return own ?? asked;
  const cause = `${quote(target.text, 80)} is on display ${own}, not ${asked}`;
  throw new ThumbwrightError('BAD_TARGET', cause, 'Leave display out.');
}
