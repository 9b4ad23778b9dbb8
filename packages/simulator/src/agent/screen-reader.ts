import { deflateSync } from 'node:zlib';
import type { Phone } from '../system/phone.ts';
import { isAtRest, until, type Automation } from './automation.ts';
import { describeTasks } from './descriptions.ts';
import type { Look, Looks } from './looks.ts';
import type { Pictures } from './pictures.ts';
import { displayIn, durationIn, type Fields, type Job, type Reply } from './request.ts';

const LOOK_GAP_MS = 60;
const LULL_MS = 16;
const MOST_OUTDATED_WALKS = 4;

/** Reads windows for the agent, with the waits that a request asks for. */
export class ScreenReader {
  private readonly phone: Phone;
  private readonly automation: Automation;
  private readonly pictures: Pictures;
  private readonly looks: Looks;

  constructor(phone: Phone, automation: Automation, pictures: Pictures, looks: Looks) {
    this.phone = phone;
    this.automation = automation;
    this.pictures = pictures;
    this.looks = looks;
  }

  /** `isOutdated` says that another input has followed the one that this read is for. */
  read(job: Job, isOutdated: () => boolean): Promise<Reply> {
    const { phone, automation, looks } = this;
    const { fields, signal } = job;
    if (fields.reconnect === true) automation.release();
    return automation.use(async () => {
      this.keepPicture(fields);
      const start = performance.now();
      const earlier = looks.last;
      looks.begin(job);
      const reused = fields.reuse === true ? await looks.unchanged(job) : undefined;
      const first =
        reused ??
        (await (fields.settle
          ? this.settle(job, fields.settle as Fields, isOutdated)
          : looks.take(job)));
      const compares = fields.comparePicture && first.digest === fields.digest && !isOutdated();
      const { look, picture } = compares ? await this.compare(job, first) : { look: first };
      const { startedAt, displays, body, digest } = look;
      const stillMs = reused ? 0 : await looks.finish(job, look, earlier);
      this.keepPicture(fields);
      const since = Number(fields.toastsSince ?? Infinity);
      const ok = {
        displays,
        tasks: describeTasks(phone),
        locked: phone.faults.locked,
        digest,
        settled: look.settled,
        early: first.early && !reused,
        reused: reused !== undefined,
        stillMs,
        picture,
        waitedMs: Math.max(0, Math.round(startedAt - start)),
        toasts: automation.toasts.filter(({ sequence }) => sequence > since),
        lastToast: automation.lastToast,
      };
      if (digest === fields.digest) return { ok };
      const endsAt = performance.now() + (body.length / 1e6) * phone.timings.deflateMegabyteMs;
      const deflated = deflateSync(body);
      await until(endsAt, signal);
      return { ok, body: deflated };
    });
  }

  private async compare(job: Job, first: Look): Promise<{ look: Look; picture?: object }> {
    const { automation, pictures, looks } = this;
    const { fields, signal } = job;
    let look = first;
    let start = performance.now();
    const hasEvent = (): boolean =>
      !!fields.settle && automation.countEvents() !== first.eventCount;
    let picture = await pictures.compare(signal, hasEvent);
    if (picture?.result === 'interrupted') {
      const quiet = { ...(fields.settle as Fields), reactionMs: 0, leastMs: 0 };
      look = await this.settle(job, quiet, () => false);
      if (look.digest !== fields.digest) return { look };
      start = performance.now();
      picture = await pictures.compare(signal, () => false);
    }
    if (performance.now() - start > LOOK_GAP_MS) look = await looks.take(job);
    look.settled = first.settled;
    return { look, picture };
  }

  private async settle(job: Job, settle: Fields, isOutdated: () => boolean): Promise<Look> {
    const { phone, automation, looks } = this;
    const { fields, signal } = job;
    const quietMs = durationIn(settle, 'quietMs');
    const maxMs = durationIn(settle, 'maxMs');
    const reactionMs = durationIn(settle, 'reactionMs');
    const leastMs = settle.leastMs === undefined ? 0 : durationIn(settle, 'leastMs');
    const isStill = !settle.still || (await this.awaitStill(settle.still as Fields, signal));
    const start = performance.now();
    const [reactionEnd, deadline] = [start + reactionMs, start + maxMs];
    let notBefore = start + Math.max(leastMs, Math.min(quietMs, reactionMs));
    let walkAt = start;
    // With no latency there is no wait that a walk could overlap.
    const overlaps = settle.overlap === true && fields.tree !== false && phone.realistic;
    let outdated = 0;
    for (let isFirst = true; ; isFirst = false) {
      let look: Look | undefined;
      while (overlaps && !look && outdated < MOST_OUTDATED_WALKS) {
        const lull = { quietMs: outdated === 0 ? 0 : LULL_MS, notBefore: walkAt, deadline };
        await automation.awaitQuiet(lull, signal);
        const quietAt = Math.max(automation.lastEventAt + quietMs, notBefore);
        const isQuiet = isFirst && quietAt <= performance.now();
        if (isQuiet || quietAt > Math.max(deadline, notBefore)) break;
        look = await looks.takeAhead(job, quietAt);
        if (!look) outdated++;
      }
      const quiet =
        look !== undefined ||
        (await automation.awaitQuiet({ quietMs, notBefore, deadline }, signal));
      const atRest = isAtRest(phone);
      look ??= await looks.take(job);
      look.early = look.startedAt < reactionEnd && !atRest;
      look.settled = quiet && isStill;
      if (!look.early || look.digest !== fields.digest || isOutdated()) return look;
      notBefore = performance.now() + LOOK_GAP_MS;
      if (notBefore + phone.timings.treeWalkMs > reactionEnd) notBefore = reactionEnd;
      walkAt = notBefore;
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
}
