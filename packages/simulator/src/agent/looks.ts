import { createHash } from 'node:crypto';
import type { Phone } from '../system/phone.ts';
import type { Frame } from '../system/screen-capture.ts';
import { shapesOf } from '../ui/shapes.ts';
import { until, type Automation } from './automation.ts';
import { describeDisplays, describeTasks } from './descriptions.ts';
import type { Mirrors } from './mirrors.ts';
import type { Job } from './request.ts';
import { encodeWindows } from './tree.ts';

/** A full-size picture. What is drawn stands for its pixels, which spares painting it. */
interface Picture {
  frame: Frame;
  /** All but the system bars and the cursor. */
  drawing: string;
  takenAt: number;
}

export interface Look {
  startedAt: number;
  displays: object[];
  body: Buffer;
  digest: string;
  settled: boolean;
  early: boolean;
  /** How many events had come when it began. */
  eventCount: number;
  picture?: Picture;
  /** The display showed that picture after the walk too. */
  matchesPicture?: boolean;
}

function focusedIn(body: Buffer): { id: number; app: string } | undefined {
  type Listed = { windows: { id: number; app: string; focused: boolean }[] };
  return (JSON.parse(body.toString()) as Listed).windows.find(({ focused }) => focused);
}

/** Takes looks at the screen, and tells whether the last one still holds. */
export class Looks {
  /** The last look with trees. */
  last?: Look;
  private readonly phone: Phone;
  private readonly automation: Automation;
  private readonly mirrors: Mirrors;
  /** The last look's displays and windows, without their trees. */
  private outline = '';
  /** For each frame that the mirror has handed over, when its tiles have their digests. */
  private readonly digestedAt = new WeakMap<Frame, number>();
  /** For a read that is to announce another focus: the events and the focus that it began with. */
  private readonly beginnings = new WeakMap<Job, { eventCount: number; focus: number }>();

  constructor(phone: Phone, automation: Automation, mirrors: Mirrors) {
    this.phone = phone;
    this.automation = automation;
    this.mirrors = mirrors;
  }

  /** Notes what a read begins with. */
  begin(job: Job): void {
    const focus = job.fields.announce === true && this.last && focusedIn(this.last.body);
    if (!focus) return;
    this.beginnings.set(job, { eventCount: this.automation.countEvents(), focus: focus.id });
  }

  /** The list of windows is fetched first, so the reply is as old as the walk is long. */
  async take(job: Job): Promise<Look> {
    const look = await this.fetch(job);
    if (job.fields.tree === false) return look;
    await until(look.startedAt + this.phone.timings.treeWalkMs, job.signal);
    return (this.last = look);
  }

  /** Walks now in place of at `quietAt`, and waits for that time. Undefined if an event has come. */
  async takeAhead(job: Job, quietAt: number): Promise<Look | undefined> {
    const { phone, automation } = this;
    await this.announceFocus(job);
    const look = await this.fetch(job);
    const walkEnd = look.startedAt + phone.timings.treeWalkMs;
    if (await automation.awaitEvent(look.eventCount, Math.max(walkEnd, quietAt), job.signal)) {
      return undefined;
    }
    this.last = look;
    return walkEnd >= quietAt || (await this.hasSameWindows(job)) ? look : undefined;
  }

  /** The last look, if the client has it and no event, window or watched pixel says otherwise. */
  async unchanged(job: Job): Promise<Look | undefined> {
    const { last, automation } = this;
    const byPixels = job.fields.watchPicture !== undefined;
    if (!last?.settled || last.digest !== job.fields.digest) return undefined;
    if (automation.countEvents() !== last.eventCount) return undefined;
    if (byPixels && !last.matchesPicture) return undefined;
    const now = await this.picture(job);
    if (!(await this.hasSameWindows(job))) return undefined;
    const same = !byPixels || (await this.areSame(last.picture, now, job));
    return same && automation.countEvents() === last.eventCount ? last : undefined;
  }

  /** Takes the picture that follows a look, and gives the time for which it has held still. */
  async finish(job: Job, look: Look, earlier: Look | undefined): Promise<number> {
    if (!look.picture || this.automation.countEvents() !== look.eventCount) return 0;
    const now = await this.picture(job);
    look.matchesPicture = await this.areSame(look.picture, now, job);
    if (!now || !earlier?.picture || !look.matchesPicture) return 0;
    const isNew = !(await this.areSame(earlier.picture, look.picture, job));
    return isNew ? Math.round(now.takenAt - look.picture.takenAt) : 0;
  }

  private async announceFocus(job: Job): Promise<void> {
    const { phone, automation } = this;
    const beginning = this.beginnings.get(job);
    if (!beginning || automation.countEvents() === beginning.eventCount) return;
    beginning.eventCount = automation.countEvents();
    const endsAt = performance.now() + phone.timings.windowListMs;
    const focused = focusedIn(await encodeWindows(phone, false, job.signal));
    await until(endsAt, job.signal);
    if (!focused || focused.id === beginning.focus) return;
    this.beginnings.delete(job);
    const activity = describeTasks(phone)[0]?.activity ?? '';
    job.notify({ window: focused.id, app: focused.app, activity });
  }

  private async fetch(job: Job): Promise<Look> {
    const { phone } = this;
    const withTrees = job.fields.tree !== false;
    const eventCount = withTrees ? this.automation.countEvents() : 0;
    const picture = withTrees ? await this.picture(job) : undefined;
    const startedAt = performance.now();
    const displays = describeDisplays(phone);
    const body = await encodeWindows(phone, withTrees, job.signal);
    if (withTrees) this.outline = await this.readOutline(job);
    else await until(startedAt + phone.timings.windowListMs, job.signal);
    const digest = createHash('sha256').update(body).digest('hex').slice(0, 32);
    return { startedAt, displays, body, digest, settled: false, early: false, eventCount, picture };
  }

  private async readOutline({ signal }: Job): Promise<string> {
    const windows = await encodeWindows(this.phone, false, signal);
    return JSON.stringify(describeDisplays(this.phone)) + windows.toString();
  }

  private async hasSameWindows(job: Job): Promise<boolean> {
    const endsAt = performance.now() + this.phone.timings.windowListMs;
    const same = (await this.readOutline(job)) === this.outline;
    await until(endsAt, job.signal);
    return same;
  }

  /** Undefined where the picture would be black, or while its mirror is being made. */
  private async picture({ fields: { watchPicture }, signal }: Job): Promise<Picture | undefined> {
    const { phone } = this;
    const display = typeof watchPicture === 'number' ? phone.display(watchPicture) : undefined;
    if (!display?.isOn) return undefined;
    const windows = phone.windows.visible(display).filter(({ type }) => !type.endsWith('_BAR'));
    const { readyAt } = this.mirrors.use(display, display.size);
    const takenAt = performance.now();
    if (takenAt < readyAt || windows.some(({ page }) => page?.secure)) return undefined;
    const drawing = JSON.stringify([
      display.id,
      phone.playback?.current.name,
      windows.map(({ root, entering, page }) => [
        entering,
        page?.surface?.draw(phone.tasks.surfaceContext(display)) ?? shapesOf(root, display.scale),
      ]),
    ]);
    const frame = phone.screenCapture.capture(display);
    if (!this.digestedAt.has(frame)) {
      const copiedAt = takenAt + phone.timings.mirrorCopyMs;
      this.digestedAt.set(frame, copiedAt + phone.timings.tileDigestsMs);
      await until(copiedAt, signal);
    }
    return { frame, drawing, takenAt };
  }

  private async areSame(
    a: Picture | undefined,
    b: Picture | undefined,
    job: Job,
  ): Promise<boolean> {
    if (!a || !b) return false;
    if (a.frame !== b.frame) await until(this.digestedAt.get(b.frame) ?? 0, job.signal);
    return a.drawing === b.drawing;
  }
}
