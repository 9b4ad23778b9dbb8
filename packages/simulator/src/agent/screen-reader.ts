import { createHash } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { classOf } from '../apps/app.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { topActivity } from '../system/tasks.ts';
import { isAtRest, type Automation } from './automation.ts';
import { MIRROR_NAME, scaled, type Pictures } from './pictures.ts';
import {
  displayIn,
  MAX_DURATION_MS,
  numberIn,
  RequestError,
  type Fields,
  type Job,
  type Reply,
} from './request.ts';
import { corners, encodeWindows } from './tree.ts';

const LOOK_GAP_MS = 60;

interface Look {
  startedAt: number;
  displays: object[];
  body: Buffer;
  digest: string;
}

const durationIn = (fields: Fields, name: string): number =>
  numberIn(fields, name, 0, MAX_DURATION_MS);

/** Reads windows and frames for the agent. */
export class ScreenReader {
  private readonly phone: Phone;
  private readonly automation: Automation;
  private readonly pictures: Pictures;

  constructor(phone: Phone, automation: Automation, pictures: Pictures) {
    this.phone = phone;
    this.automation = automation;
    this.pictures = pictures;
  }

  displays(): object[] {
    return this.phone.displays
      .filter(({ panel }) => panel.name !== MIRROR_NAME)
      .map((display) => this.describe(display));
  }

  /** `isOutdated` says that another input has followed the one that this read is for. */
  read(job: Job, isOutdated: () => boolean): Promise<Reply> {
    const { phone, automation } = this;
    const { fields, signal } = job;
    if (fields.reconnect === true) automation.release();
    return automation.use(async () => {
      this.keepPicture(fields);
      const start = performance.now();
      const { look: first, ...wait } = fields.settle
        ? await this.settle(job, fields.settle as Fields, isOutdated)
        : { look: await this.look(job), settled: false, early: false };
      const comparedAt = performance.now();
      const compares = fields.comparePicture && first.digest === fields.digest && !isOutdated();
      const picture = compares ? await this.pictures.compare(signal) : undefined;
      const isStale = compares && performance.now() - comparedAt > LOOK_GAP_MS;
      const { startedAt, displays, body, digest } = isStale ? await this.look(job) : first;
      this.keepPicture(fields);
      const since = Number(fields.toastsSince ?? Infinity);
      const ok = {
        displays,
        tasks: this.tasks(),
        locked: phone.faults.locked,
        digest,
        ...wait,
        picture,
        waitedMs: Math.round(startedAt - start),
        toasts: automation.toasts.filter(({ sequence }) => sequence > since),
        lastToast: automation.lastToast,
      };
      return { ok, body: digest === fields.digest ? undefined : body };
    });
  }

  async frame({ fields }: Job): Promise<Reply> {
    const display = displayIn(this.phone, fields);
    const quality = Math.round(numberIn(fields, 'quality', 1, 100));
    const edge = fields.maxEdge === undefined ? Infinity : numberIn(fields, 'maxEdge', 16, 16_384);
    if (!display.isOn) {
      throw new RequestError('CAPTURE_FAILED', `display ${display.id} is off`);
    }
    const described = this.describe(display);
    const size = scaled(display, edge);
    const body = await this.pictures.jpeg(display, size, quality);
    return { ok: { ...size, display: described }, body };
  }

  private async settle(
    job: Job,
    settle: Fields,
    isOutdated: () => boolean,
  ): Promise<{ look: Look; settled: boolean; early: boolean }> {
    const { phone } = this;
    const quietMs = durationIn(settle, 'quietMs');
    const maxMs = durationIn(settle, 'maxMs');
    const reactionMs = durationIn(settle, 'reactionMs');
    const isStill = !settle.still || (await this.awaitStill(settle.still as Fields, job.signal));
    const start = performance.now();
    const reactionEnd = start + reactionMs;
    let notBefore = start + Math.min(quietMs, reactionMs);
    for (;;) {
      const wait = { quietMs, notBefore, deadline: start + maxMs };
      const quiet = await this.automation.awaitQuiet(wait, job.signal);
      const early = performance.now() < reactionEnd && !isAtRest(phone);
      const look = await this.look(job);
      if (!early || look.digest !== job.fields.digest || isOutdated()) {
        return { look, settled: quiet && isStill, early };
      }
      const now = performance.now();
      notBefore = now + LOOK_GAP_MS;
      if (notBefore + (now - look.startedAt) > reactionEnd) notBefore = reactionEnd;
    }
  }

  private awaitStill(still: Fields, signal: AbortSignal): Promise<boolean> {
    const deadline = performance.now() + durationIn(still, 'maxMs');
    const wait = { ms: durationIn(still, 'ms'), deadline };
    return this.pictures.awaitStill(displayIn(this.phone, still), wait, signal);
  }

  private keepPicture({ keepPicture }: Fields): void {
    const display = typeof keepPicture === 'number' ? this.phone.display(keepPicture) : undefined;
    if (display) this.pictures.keep(display);
  }

  /** The list of windows is fetched first, so the reply is as old as the walk is long. */
  private async look({ fields, signal }: Job): Promise<Look> {
    const { phone } = this;
    const startedAt = performance.now();
    const withTrees = fields.tree !== false;
    const displays = this.displays();
    const body = await encodeWindows(phone, withTrees, signal);
    if (withTrees && phone.realistic) await pause(phone.timings.treeWalkMs, undefined, { signal });
    const digest = createHash('sha256').update(body).digest('hex').slice(0, 32);
    return { startedAt, displays, body, digest };
  }

  private describe(display: Display): object {
    return {
      id: display.id,
      uniqueId: display.uniqueId,
      name: display.panel.name,
      ...display.size,
      rotation: display.rotation,
      density: display.density,
      on: display.isOn,
      virtual: display.panel.type === 'VIRTUAL',
    };
  }

  private tasks(): object[] {
    const { phone } = this;
    const recorded = phone.playback && phone.windows.visible(phone.main).at(-1)?.activity?.app;
    const running = recorded
      ? [{ id: 0, depth: 1, app: recorded, display: phone.main.id }]
      : phone.tasks.all.map((task) => ({
          id: task.id,
          depth: task.history.length + 1,
          app: { ...task.app, activity: topActivity(task) },
          display: task.display,
        }));
    return running.map(({ app, ...task }) => ({
      ...task,
      app: app.packageName,
      activity: classOf(app),
      bounds: corners((phone.display(task.display) ?? phone.main).bounds),
    }));
  }
}
