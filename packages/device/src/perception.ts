import {
  centerOf,
  containsPoint,
  hasCode,
  isSettable,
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
import { AppErrors } from './app-errors.ts';
import {
  chooseMatch,
  missNotes,
  namedBy,
  throwIfAlsoLabel,
  type MatchOptions,
} from './locate/choose-match.ts';
import {
  frameOf,
  toDevicePoint,
  toDeviceRegion,
  type CoordinateContext,
} from './locate/coordinates.ts';
import { isDrawnAsLink } from './locate/drawn-link.ts';
import type { MeteredVision } from './locate/metered-vision.ts';
import { nearMatchesOf } from './locate/near-matches.ts';
import type { TextSources } from './locate/phrase-boxes.ts';
import { TargetFinder, type ElementQuery } from './locate/target-finder.ts';
import { findIdentifyingAreas } from './locate/target-moved.ts';
import { Templates, type LocateFile } from './locate/templates.ts';
import { chooseTouchPoint } from './locate/touch-point.ts';
import type { ControlReader } from './pixels/pixel-reader.ts';
import { screenPolls } from './poll.ts';
import type { TextReader } from './read/ocr-text.ts';
import { ScreenReader } from './read/screen-reader.ts';
import { screenOf, type Screen, type Snapshot, type Source } from './read/snapshot.ts';
import { countingIds, type DeviceMemory, type IdSource } from './refs/memory.ts';
import { Refs } from './refs/refs.ts';

export interface PerceptionOptions {
  /** Refs and screenshot records from an earlier run. The object is updated in place. */
  memory?: DeviceMemory;
  /** The source of ref numbers. By default they count from 1. */
  ids?: IdSource;
  ocr?: TextReader;
  /** Finds buttons and icons wherever OCR reads a screen. */
  controls?: ControlReader;
  vision?: MeteredVision;
  /** The folder of `image=` templates. Default: the working directory. */
  templates?: string;
  /** Confines the paths of templates outside that folder. */
  locateFile?: LocateFile;
  /** How long a dump may wait on a screen that keeps moving. */
  idleTimeoutMs?: number;
}

export interface LocateOptions extends MatchOptions {
  display?: number;
  /** How long the element may take to appear. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

interface Located {
  display: Display;
  /** Absent for a point or a region, which need no read of the screen. */
  element?: Element;
  snapshot?: Snapshot;
  /** The areas in which a change could make the match wrong. */
  identifyingAreas?: Rect[];
  /** How many elements the target matched. */
  matches?: number;
  notes: string[];
}

export interface ResolvedPoint extends Located {
  point: Point;
  /** The target that was followed, where that is not the one that was written. */
  followed?: string;
}

/** Reads a device's screens and resolves targets on them. It sends no input. */
export class Perception {
  readonly screens: ScreenReader;
  readonly finder: TargetFinder;
  readonly refs: Refs;
  readonly errors: AppErrors;
  readonly memory: DeviceMemory;
  readonly templates: Templates;
  readonly vision: MeteredVision | undefined;
  readonly #textSources: TextSources;

  constructor(driver: Driver, options: PerceptionOptions = {}) {
    const { ocr, controls, vision, idleTimeoutMs = 4000 } = options;
    this.#textSources = { driver, ocr };
    this.vision = vision;
    this.memory = options.memory ?? { scopes: [], frames: [] };
    this.templates = new Templates(options.templates ?? '.', options.locateFile);
    this.errors = new AppErrors(driver, this.memory);
    this.refs = new Refs(this.memory, options.ids ?? countingIds());
    const { refs, templates } = this;
    this.screens = new ScreenReader(driver, refs, { ocr, controls, templates }, idleTimeoutMs);
    this.finder = new TargetFinder(driver, this.screens, { refs, templates, vision });
  }

  /** The display that a target names: by `display=`, or through its ref or screenshot. */
  displayNamedBy(target: Target): number | undefined {
    if (target.kind !== 'element') {
      return agreedDisplay(target, frameOf(this.memory, target.space)?.display.id, target.display);
    }
    const [first] = target.path;
    const own = first?.kind === 'ref' ? this.refs.recall(first.value)?.scope.display : undefined;
    return agreedDisplay(target, own, target.display);
  }

  displayFor(target: Target, asked: number | undefined): number {
    return agreedDisplay(target, this.displayNamedBy(target), asked) ?? 0;
  }

  /** Reads the screen and keeps the target's matches. With none, `near` holds the closest ones. */
  async find(
    text: string,
    { display, source, signal }: { display?: number; source?: Source; signal?: AbortSignal },
  ): Promise<Screen & { near: Element[] }> {
    const target = parseTarget(text);
    const id = this.displayFor(target, display);
    if (target.kind === 'element') {
      await this.finder.check(target);
      const found = await this.finder.find(target, id, { source, signal });
      throwIfAlsoLabel(target, found);
      const { snapshot } = found;
      const named = found.elements.length === 0 ? namedBy(target, snapshot) : [];
      if (named.length > 0) return { ...screenOf(snapshot), elements: named, near: [] };
      const { elements } = found;
      const near = elements.length > 0 ? [] : nearMatchesOf(target, found);
      const notes = [...snapshot.notes, ...found.notes, ...missNotes(target, found)];
      return { ...screenOf(snapshot), elements, notes, near };
    }
    const context = await this.#coordinates(target, { display, signal });
    const region = target.kind === 'region' ? toDeviceRegion(target.region, context) : undefined;
    const point = target.kind === 'point' ? toDevicePoint(target.point, context) : undefined;
    const screen = screenOf(await this.screens.read(id, { source, signal }));
    const elements = screen.elements.filter(({ bounds }) =>
      region ? containsPoint(region, centerOf(bounds)) : point && containsPoint(bounds, point),
    );
    return { ...screen, elements, near: [] };
  }

  /** Resolves a target to the point to touch. */
  async spot(text: string, options: LocateOptions = {}): Promise<ResolvedPoint> {
    const target = parseTarget(text);
    if (target.kind === 'region') {
      const cause = `${quote(text, 80)} is a region, and a point is needed here`;
      throw new ThumbwrightError('BAD_TARGET', cause, 'Give a point or an element.');
    }
    if (target.kind === 'point') {
      // Device pixels need the display's size only as a check, so a run of taps shares one read,
      // unless a rotation since then could have put the point outside.
      const display = this.screens.recentDisplay(this.displayFor(target, options.display));
      if (target.space.unit === 'px' && display && insideAtAnyRotation(display, target.point)) {
        return { display, point: toDevicePoint(target.point, { ...target, display }), notes: [] };
      }
      const context = await this.#coordinates(target, options);
      return { display: context.display, point: toDevicePoint(target.point, context), notes: [] };
    }
    let last: Snapshot | undefined;
    const found = await this.#element(target, options, (snapshot) => (last = snapshot)).catch(
      async (error: unknown) => {
        const [{ kind, value } = { kind: '', value: '' }, scoped] = target.path;
        const isWords = kind === 'text' && !scoped && !target.at && options.prefer === 'control';
        const sources = { ...this.#textSources, signal: options.signal };
        if (
          isWords &&
          last &&
          hasCode(error, 'NOT_FOUND') &&
          (await isDrawnAsLink(value, last, sources))
        ) {
          return { followed: `contains=${value}`, display: last.display.id };
        }
        if (last && hasCode(error, 'NOT_FOUND') && namedBy(target, last).length > 0) {
          return { followed: `icon=${value}`, display: last.display.id };
        }
        throw error;
      },
    );
    if ('followed' in found) {
      const { followed, display } = found;
      return { ...(await this.spot(followed, { ...options, display })), followed };
    }
    const { point, notes } = await chooseTouchPoint(target, found, {
      ...this.#textSources,
      signal: options.signal,
    });
    // A widget that is set gets touches in other places, so notes on this point do not apply.
    const isSet = options.prefer === 'field' && isSettable(found.element);
    return { ...found, point, notes: [...found.notes, ...(isSet ? [] : notes)] };
  }

  /** Resolves a target to the region to crop from a frame. */
  async region(text: string, options: LocateOptions = {}): Promise<Located & { region: Rect }> {
    const target = parseTarget(text);
    if (target.kind === 'point') {
      const cause = `${quote(text, 80)} is a point, and an area is needed here`;
      throw new ThumbwrightError('BAD_TARGET', cause, 'Give an element, or px:10,20..90,100.');
    }
    if (target.kind === 'region') {
      const context = await this.#coordinates(target, options);
      const region = toDeviceRegion(target.region, context);
      return { display: context.display, region, notes: [] };
    }
    const found = await this.#element(target, options);
    return { ...found, region: found.element.bounds };
  }

  async #coordinates(
    target: Exclude<Target, ElementQuery>,
    options: LocateOptions,
  ): Promise<CoordinateContext> {
    const id = this.displayFor(target, options.display);
    const display = await this.screens.display(id, options.signal);
    const { text, space } = target;
    return { text, space, display, frame: frameOf(this.memory, space) };
  }

  async #element(
    target: ElementQuery,
    options: LocateOptions,
    onRead?: (snapshot: Snapshot) => void,
  ): Promise<Required<Located>> {
    const { signal, timeoutMs = 0 } = options;
    const display = this.displayFor(target, options.display);
    await this.finder.check(target);
    // Each search for a `describe=` target costs money, so there is no retry.
    const once = target.path.some(({ kind }) => kind === 'describe');
    let miss: unknown;
    for await (const { provisional } of screenPolls(once ? 0 : timeoutMs, signal)) {
      const found = await this.finder.find(target, display, {
        claim: 'touch',
        provisional,
        signal,
      });
      const { snapshot, notes } = found;
      onRead?.(snapshot);
      try {
        const element = chooseMatch(target, found, this.refs, options);
        const identifyingAreas = findIdentifyingAreas(element, found);
        const matches = found.elements.length;
        return { display: snapshot.display, element, snapshot, identifyingAreas, matches, notes };
      } catch (error) {
        if (!hasCode(error, 'NOT_FOUND')) throw error;
        miss = error;
      }
    }
    throw miss;
  }
}

function insideAtAnyRotation({ width, height }: Display, point: Point): boolean {
  const side = Math.min(width, height);
  return containsPoint(rectOf({ width: side, height: side }), point);
}

function agreedDisplay(
  target: Target,
  own: number | undefined,
  asked: number | undefined,
): number | undefined {
  if (own === undefined || asked === undefined || own === asked) return own ?? asked;
  const cause = `${quote(target.text, 80)} is on display ${own}, not ${asked}`;
  throw new ThumbwrightError('BAD_TARGET', cause, 'Leave display out.');
}
