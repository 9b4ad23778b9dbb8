import { containsPoint, type Element, type ResolvedTarget } from '@thumbwright/core';
import {
  flowLocatorForGone,
  flowLocatorForSeen,
  flowLocatorForTouch,
} from '../locate/flow-locator.ts';
import {
  locatorForElement,
  locatorForGone,
  locatorForPoint,
  withPictures,
} from '../locate/replay-locator.ts';
import { swipeRecordOf } from '../locate/swipe-record.ts';
import type { FindResult } from '../locate/target-finder.ts';
import { changesIn, hasChangedIn } from '../locate/target-moved.ts';
import type { LocateOptions, Perception, ResolvedPoint } from '../perception.ts';
import type { FrameSample } from '../read/motion.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { CheckResult, Condition } from '../waiting.ts';
import type { RotationGuard } from './rotation-guard.ts';
import type { Line } from './swipe-line.ts';
import type { Baseline } from './verdict.ts';

type Located = Omit<ResolvedTarget, 'target' | 'use'>;

/**
 * Records what the targets of one call resolved to, for replay. Building a locator takes searches
 * of the tree, so that work is put off until `list` is called.
 */
export class TargetRecorder {
  /** The screen just before the input, if it is known. */
  before: Snapshot | undefined;
  readonly #perception: Perception;
  readonly #rotation: RotationGuard | undefined;
  readonly #records: (Pick<ResolvedTarget, 'target' | 'use'> & {
    locate: () => Promise<Located>;
  })[] = [];
  readonly #swipes: { line: Line; snapshot?: Snapshot }[] = [];
  #points: ResolvedPoint[] = [];
  /** A planner that hands a target on to another has it found, paid for and recorded only once. */
  readonly #byText = new Map<string, ResolvedPoint>();
  /** The points of the previous attempt, if the targets are being found again. */
  #earlier: ResolvedPoint[] = [];
  /** For each point, the frame that was taken when its rows last changed. */
  readonly #samples: (FrameSample | undefined)[] = [];

  constructor(perception: Perception, rotation?: RotationGuard) {
    this.#perception = perception;
    this.#rotation = rotation;
  }

  /** Forgets the targets, which are about to be found again. */
  restart(): void {
    this.#earlier = this.#points;
    this.#points = [];
    this.#byText.clear();
    this.#records.length = 0;
    if (this.#rotation) this.#rotation.display = undefined;
  }

  /** Whether a frame shows a change at a target that the previous attempt does not confirm. */
  async mayHaveMoved(latest: Baseline | undefined): Promise<boolean> {
    for (const [at, resolved] of this.#points.entries()) {
      const { element, snapshot, point, identifyingAreas = [] } = resolved;
      if (!element || !snapshot || identifyingAreas.length === 0) continue;
      const earlier = this.#earlier[at]?.element;
      const isConfirmed = earlier?.ref === element.ref && containsPoint(earlier.bounds, point);
      if (isConfirmed && !snapshot.rows) continue;
      if (!(await hasChangedIn(identifyingAreas, snapshot, latest))) continue;
      // A checksum takes an animation beside the target for a change in it. Frames tell them apart.
      const before = this.#samples[at];
      const now = snapshot.rows && (latest?.sample ?? (await snapshot.rows.sampleFrames()).sample);
      this.#samples[at] = now;
      if (!isConfirmed) return true;
      const changes = before && now ? changesIn(identifyingAreas, snapshot, before, now) : [];
      if (!now || changes.length === 0) continue;
      // If the next tree has the target in the same place again, that was the target's own animation.
      this.#samples[at] = { ...now, moving: [...now.moving, ...changes] };
      return true;
    }
    return false;
  }

  async resolvePoint(text: string, options: LocateOptions): Promise<ResolvedPoint> {
    const known = this.#byText.get(text);
    if (known) return known;
    const resolved = await this.#perception.spot(text, options);
    this.#byText.set(text, resolved);
    this.#points.push(resolved);
    if (this.#rotation) this.#rotation.display ??= resolved.display;
    const request = { text: resolved.followed ?? text, prefer: options.prefer, nth: options.nth };
    const locate = async (): Promise<Located> => {
      const locator = await locatorForPoint(this.#perception, request, resolved, this.before);
      return { ...locator, ...flowLocatorForTouch(request.text, locator, resolved, this.before) };
    };
    this.#records.push({ target: text, use: 'touch', locate });
    return resolved;
  }

  recordElement(text: string, element: Element, snapshot: Snapshot, state?: string): void {
    const locate = async (): Promise<Located> => {
      const locator = await locatorForElement(this.#perception, { text }, element, snapshot);
      const pictured = await withPictures(this.#perception, text, snapshot, element);
      return {
        ...locator,
        ...flowLocatorForSeen(text, locator, element, snapshot, state),
        pictured,
      };
    };
    this.#records.push({ target: text, use: 'seen', locate });
  }

  /** Records the line of a swipe. `snapshot` is the screen before it, if one was read. */
  recordSwipe(line: Line, snapshot?: Snapshot): void {
    this.#swipes.push({ line, snapshot });
  }

  /** Records a condition that holds. `earlier` is what its target matched before, if known. */
  recordCondition(
    { target: { text }, state }: Condition,
    { element, found }: CheckResult,
    earlier?: FindResult,
  ): void {
    if (found && element) this.recordElement(text, element, found.snapshot, state);
    else if (found && state === 'gone') {
      const locate = async (): Promise<Located> => {
        const { snapshot } = found;
        const locator = await locatorForGone(this.#perception, text, earlier, snapshot);
        const pictured = await withPictures(this.#perception, text, snapshot, earlier?.elements[0]);
        return { ...locator, ...flowLocatorForGone(text, locator, earlier, snapshot), pictured };
      };
      this.#records.push({ target: text, use: 'gone', locate });
    }
  }

  /** Builds the locators. It makes no call to the device. */
  readonly list = async (): Promise<ResolvedTarget[]> => {
    const targets = await Promise.all(
      this.#records.map(async ({ locate, ...record }) => ({ ...record, ...(await locate()) })),
    );
    let swiped: ResolvedTarget | undefined;
    for (const { line, snapshot = this.before } of this.#swipes) {
      if (!snapshot) continue;
      const swipe = swipeRecordOf(line, snapshot, swiped?.swipe);
      swiped = { target: '', use: 'swipe', display: snapshot.display.id, targets: [], swipe };
    }
    return swiped ? [...targets, swiped] : targets;
  };
}
