// Moves a slider or a rating bar by touches, and corrects each by the value that it reads back.
import { badArgument, centerOf, quote, sizeOf, type Element, type Rect } from '@thumbwright/core';
import { sliderIn, type Slider } from '@thumbwright/ui-tree';
import type { Control, Setting } from './control.ts';
import { quantityOf } from './words.ts';

/** The usual room for the thumb at either end of a track. Reading back corrects for any other. */
const INSET_DP = 16;
/** A touch this near the thumb holds it and moves nothing. See AbsSeekBar.onTouchEvent. */
const THUMB_DP = 32;
/** A rating bar rounds up, so a touch at the very edge of a star would take the next step. */
const RATING_SHORTFALL = 0.021;
const MAX_TOUCHES = 12;

/** A place along the track, in pixels from its start, and the value that a touch there gave. */
interface Sample {
  at: number;
  value: number;
}

export async function setSlider(control: Control, text: string): Promise<Setting> {
  // The value may be written as a slider reads: "3 of 5", or "20 · 33%".
  const asked = quantityOf(text.replace(/ (of|·) .*/, ''));
  if (!asked) {
    throw badArgument(
      `${control.name} takes a number, not ${quote(text, 60)}`,
      'Give its value, or a share such as 40%.',
    );
  }
  const track = new Track(control);
  const { range, stars, isCut } = track.slider;
  const isShare = asked.unit === '%';
  if (isCut && !isShare) throw control.covered();
  const [min, max] = isShare
    ? [0, 100]
    : range
      ? [range.min, range.max]
      : stars
        ? [0, stars]
        : [-Infinity, Infinity];
  if (asked.amount < min || asked.amount > max) {
    const cause = `${control.name} has no ${quote(text, 60)}; it goes from ${min} to ${max}`;
    throw badArgument(cause, 'Give a value in that range, or a share such as 40%.');
  }
  const share = (asked.amount - min) / (max - min);
  if (range) {
    const span = range.max - range.min;
    const wanted = isShare ? range.min + share * span : asked.amount;
    // A share of a range of whole numbers is seldom a whole number itself.
    const slack = isShare && span >= 10 ? 0.5 : 0;
    track.throwIfPastThumb(wanted);
    return track.seek(text, wanted, { first: track.placeOf(share), slack });
  }
  if (Number.isFinite(share)) {
    track.throwIfOutOfReach(share);
    await track.touch(track.placeOf(share));
    return { value: text, unread: 'this backend does not tell the range or value of a slider' };
  }
  if (!track.hasReadout) {
    const cause = `this backend does not tell the range of ${control.name}, and no text beside it shows its value`;
    throw badArgument(cause, 'Give a share, such as 40%.');
  }
  track.throwIfPastThumb(asked.amount);
  return track.seek(text, asked.amount, { slack: 0 });
}

class Track {
  readonly #control: Control;
  readonly #rect: Rect;
  readonly #isUpright: boolean;
  readonly #length: number;
  readonly #inset: number;
  /** The first and last place that a touch may go to. */
  readonly #reach: [number, number];
  /** The texts beside the slider that may show its value, as they were at first. */
  readonly #readouts: Element[];
  #readout: Element | undefined;
  /** Where the last touch left the thumb. */
  #thumbAt: number | undefined;

  constructor(control: Control) {
    this.#control = control;
    const { track, thumb, stars, range, value } = this.slider;
    // A thumb with no track may go anywhere across the display.
    const isBare = thumb !== undefined && sizeOf(thumb).width === sizeOf(track).width;
    const margin = control.px(INSET_DP);
    this.#rect = isBare
      ? { ...track, left: margin, right: control.snapshot.display.width - margin }
      : track;
    const { width, height } = sizeOf(this.#rect);
    this.#isUpright = height > width;
    this.#length = Math.max(width, height);
    this.#inset = stars ? 0 : Math.min(margin, this.#length / 8);
    this.#reach = this.#roomBetweenThumbs();
    this.#readouts =
      value === undefined && !stars
        ? control.snapshot.elements.filter((each) => isReadout(each, track))
        : [];
    if (range && value !== undefined)
      this.#thumbAt = this.placeOf((value - range.min) / (range.max - range.min));
  }

  get slider(): Slider {
    const control = this.#control;
    const slider = control.findAgain(control.element) && sliderIn(control.tree, control.element);
    if (!slider) throw control.unconfirmed('is no longer on the screen');
    return slider;
  }

  get hasReadout(): boolean {
    return this.slider.value !== undefined || this.#readouts.length > 0;
  }

  placeOf(share: number): number {
    const aimed = this.slider.stars ? Math.max(0, share - RATING_SHORTFALL) : share;
    // A touch beyond the end of the track is sure to reach the end of the range.
    const [least, most] = this.#reach;
    if (share <= 0 || (share >= 1 && !this.slider.stars)) return share <= 0 ? least : most;
    const place = Math.round(this.#inset + aimed * (this.#length - 2 * this.#inset));
    return Math.min(Math.max(place, least), most);
  }

  throwIfPastThumb(wanted: number): void {
    const { lower, upper } = this.slider;
    const [least, most] = [lower?.value ?? -Infinity, upper?.value ?? Infinity];
    if (wanted >= least && wanted <= most) return;
    const cause = `${this.#control.name} cannot pass the thumb at ${wanted < least ? least : most}`;
    throw badArgument(cause, 'Set that one first.');
  }

  /** Without a range, only the places of the other thumbs tell whether a share lies past them. */
  throwIfOutOfReach(share: number): void {
    const place = this.#inset + share * (this.#length - 2 * this.#inset);
    const [least, most] = this.#reach;
    if (place >= least - this.#inset - 1 && place <= most + this.#inset + 2) return;
    throw badArgument(`${this.#control.name} cannot pass the next thumb`, 'Set that one first.');
  }

  /** Of two thumbs that lie together, a drag takes the one that can go its way. So none aims past another. */
  #roomBetweenThumbs(): [number, number] {
    const { thumb, lower, upper } = this.slider;
    const placeOf = (rect: Rect): number =>
      this.#isUpright
        ? this.#rect.bottom - 1 - centerOf(rect).y
        : centerOf(rect).x - this.#rect.left;
    const [below, own, above] = [lower?.bounds, thumb, upper?.bounds].map(
      (rect) => rect && placeOf(rect),
    );
    const isMirrored = own !== undefined && ((below ?? own) > own || (above ?? own) < own);
    const [least, most] = isMirrored ? [above, below] : [below, above];
    return [least ?? 1, most ?? this.#length - 2];
  }

  /** Puts the thumb at a place, and reads the screen. */
  async touch(at: number): Promise<void> {
    const control = this.#control;
    const { left, bottom } = this.#rect;
    const middle = centerOf(this.#rect);
    const pointAt = (place: number): typeof middle =>
      this.#isUpright ? { x: middle.x, y: bottom - 1 - place } : { x: left + place, y: middle.y };
    const { thumb, stars } = this.slider;
    const clear = control.px(THUMB_DP);
    const aside = at + (at < this.#length / 2 ? 2 : -2) * clear;
    control.throwIfCovered(thumb ? centerOf(thumb) : pointAt(at));
    if (thumb) await control.drag({ from: centerOf(thumb), to: pointAt(at) });
    // Any touch on a rating bar gives some stars, so the finger leaves it to give none.
    else if (stars && at <= 1)
      await control.drag({ from: pointAt(2 * clear), to: pointAt(-clear) });
    else {
      const isNear = !stars && Math.abs(at - (this.#thumbAt ?? at)) < clear;
      if (isNear) {
        control.throwIfCovered(pointAt(aside));
        await control.tap(pointAt(aside));
      }
      await control.tap(pointAt(at));
    }
    this.#thumbAt = at;
    await control.read();
  }

  /** Throws, with the thumb put back, if no touch gives the value. */
  async seek(
    text: string,
    wanted: number,
    how: { first?: number; slack: number },
  ): Promise<Setting> {
    const control = this.#control;
    const own = this.slider.value;
    const samples: Sample[] = [];
    const found = own === wanted || (await this.#approach(wanted, samples, how));
    const shown = (): string => control.element.value ?? String(this.#value());
    if (found) return { value: shown() };
    const original = own ?? quantityOf(this.#readout?.label ?? '')?.amount;
    if (original === undefined) {
      throw control.unconfirmed(
        'was moved, but no text beside it followed, so its value is not known',
      );
    }
    const values = samples.map(({ value }) => value);
    if (values.every((value) => value === original)) throw control.mismatch(text, shown());
    const below = Math.max(...values.filter((value) => value < wanted));
    const above = Math.min(...values.filter((value) => value > wanted));
    if (!(await this.#approach(original, samples, { slack: 0 })))
      throw control.mismatch(text, shown());
    if (!Number.isFinite(above - below)) {
      throw control.noSuchValue(
        text,
        Number.isFinite(below) ? `values up to ${below}` : `values from ${above}`,
      );
    }
    throw control.noSuchValue(text, `${below} and ${above} as the nearest that a touch can reach`);
  }

  async #approach(
    wanted: number,
    samples: Sample[],
    { first, slack }: { first?: number; slack: number },
  ): Promise<boolean> {
    if (this.#value() === wanted) return true;
    for (let touches = 0; touches < MAX_TOUCHES; touches++) {
      this.#control.throwIfOutOfTime();
      const at =
        samples.length === 0 && first !== undefined ? first : this.#nextPlace(wanted, samples);
      if (at === undefined) return false;
      await this.touch(at);
      const value = this.#value();
      // A text that shows the value may stay as it was once, but not at two places.
      if (value === undefined && touches > 0) return false;
      if (value === undefined) continue;
      samples.push({ at, value });
      // A slider with no steps is as exact as a pixel. Apps often round down, so it has to reach the value.
      const pixel = Math.abs(this.#slope(samples) ?? 0);
      const over = value - wanted;
      if (Number.isInteger(value) ? Math.abs(over) <= slack : over >= 0 && over <= 1.2 * pixel)
        return true;
    }
    return false;
  }

  #value(): number | undefined {
    const { value } = this.slider;
    if (value !== undefined) return value;
    const textAt = ({ bounds }: Element): string | undefined =>
      this.#control.snapshot.elements.find(
        (each) =>
          each.role === 'text' &&
          each.bounds.top === bounds.top &&
          each.bounds.left < bounds.right &&
          each.bounds.right > bounds.left,
      )?.label;
    this.#readout ??= this.#readouts.find((each) => (textAt(each) ?? each.label) !== each.label);
    return this.#readout && quantityOf(textAt(this.#readout) ?? '')?.amount;
  }

  /** The change in value for each pixel. It is negative where the layout runs from right to left. */
  #slope(samples: Sample[]): number | undefined {
    const sorted = samples.toSorted((a, b) => a.at - b.at);
    const [first, last] = [sorted[0], sorted.at(-1)];
    if (first && last && last.at - first.at > this.#length / 8 && first.value !== last.value) {
      return (last.value - first.value) / (last.at - first.at);
    }
    const { range } = this.slider;
    return range && (range.max - range.min) / (this.#length - 2 * this.#inset);
  }

  /** Undefined when no untried place is left that could give the value. */
  #nextPlace(wanted: number, samples: Sample[]): number | undefined {
    const exact = samples.find(({ value }) => value === wanted);
    if (exact && exact.at !== this.#thumbAt) return exact.at;
    const slope = this.#slope(samples);
    const last = samples.at(-1);
    if (slope === undefined || !last) {
      const probes = [0.3, 0.7, 0, 1].map((share) => this.placeOf(share));
      return probes.find(
        (at) => at !== this.#thumbAt && !samples.some((sample) => sample.at === at),
      );
    }
    const placesOf = (side: number): Sample[] =>
      samples
        .filter(({ value }) => (value - wanted) * slope * side > 0)
        .sort((a, b) => side * (a.at - b.at));
    const [[low], [high]] = [placesOf(-1), placesOf(1)];
    const [least, most] = [low ? low.at + 1 : this.#reach[0], high ? high.at - 1 : this.#reach[1]];
    if (least > most) return undefined;
    if (low && high) {
      const gap = Math.min(Math.abs(wanted - low.value), Math.abs(high.value - wanted));
      // A step for the value would be wider than the room that is left between its neighbours.
      if (high.at - low.at < gap / Math.abs(slope) / 2) return undefined;
      const share =
        samples.length % 2 === 0 ? (wanted - low.value) / (high.value - low.value) : 0.5;
      return Math.min(Math.max(Math.round(low.at + share * (high.at - low.at)), least), most);
    }
    // The reach doubles with each touch that changed nothing.
    const near = low ?? high ?? last;
    const repeats = samples.filter(({ value }) => value === near.value).length;
    const move = ((wanted - near.value) / slope) * 2 ** (repeats - 1);
    return Math.min(Math.max(Math.ceil(near.at + move), least), most);
  }
}

/** A text with one number, on the slider's line or the one above or below. */
function isReadout({ role, label, bounds }: Element, track: Rect): boolean {
  const gap = Math.max(track.top - bounds.bottom, bounds.top - track.bottom);
  return role === 'text' && gap <= 1.5 * sizeOf(bounds).height && quantityOf(label) !== undefined;
}
