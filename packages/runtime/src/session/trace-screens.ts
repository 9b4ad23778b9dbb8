import { chmod, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { randomUUID } from 'node:crypto';
import { asError, withDeadline } from '@thumbwright/core';
import { encodeImage, paintOver } from '@thumbwright/imaging';
import type { Settings } from '@thumbwright/settings';
import type { Report } from '../report.ts';
import type { Call, DeviceContext } from '../tool.ts';
import { Artifacts } from './artifacts.ts';
import { takeMaskedFrame, type MaskedFrame } from './masked-frame.ts';
import { learnTyped, maskedText } from './masked-text.ts';
import { fieldKey, type KnownSecrets } from './secret-areas.ts';
import type { TracedScreen } from './trace.ts';

const LONG_EDGE = 640;
const QUALITY = 60;
/** The most that a picture may add to a call. A `screencap` over Wi-Fi can take seconds. */
const TIMEOUT_MS = 5000;
/** Pictures leave the end of a disk to the trace itself, and to the user's work. */
const MIN_FREE_BYTES = 100 * 2 ** 20;
const MAX_SECRET_FIELDS = 50;
/** The call was refused, or its device is gone, so a picture would say nothing or only be waited for. */
const NOT_OF_THE_SCREEN = /^(POLICY_|APPROVAL_|DEVICE_|ADB_|NO_DEVICE|CONNECTION_LOST)/;

/** The folder is apart from the traces', so that pictures never push a trace out. */
export const traceScreensIn = (home: string): string => join(home, 'trace-screens');

/** The pictures of `--trace-screens`. Failing to take or store one never fails a call. */
export class TraceScreens {
  readonly #home: string;
  readonly #files: Artifacts;
  readonly #taken = new WeakMap<Report, MaskedFrame>();
  readonly #typing = { running: 0, begun: 0 };

  constructor({ home, tracesMaxMb }: Settings, session: string) {
    this.#home = home;
    this.#files = new Artifacts(traceScreensIn(home), session, tracesMaxMb * 2 ** 20);
  }

  /** Takes the picture when `running` ends, while the call still has the device. */
  async after(
    running: Promise<Report>,
    call: Call,
    context: DeviceContext,
    within?: string,
  ): Promise<Report> {
    const types = Number(maskedText(call, {}) !== undefined);
    this.#typing.running += types;
    this.#typing.begun += types;
    const report = await running.catch((thrown: unknown): Report => ({ error: asError(thrown) }));
    this.#typing.running -= types;
    this.#learn(call, report, context);
    if (!context.signal.aborted && wantsPicture(call, report, context, within)) {
      this.#taken.set(report, await this.#take(call, report, context));
    }
    return report;
  }

  /** Stores the picture that was taken for a report. It is called once the reply is on its way. */
  async store(report: Report): Promise<TracedScreen | undefined> {
    const taken = this.#taken.get(report);
    this.#taken.delete(report);
    if (!taken || 'withheld' in taken) return taken;
    try {
      const disk = await statfs(this.#home).catch(() => undefined);
      if (disk && disk.bavail * disk.bsize < MIN_FREE_BYTES) {
        return { withheld: 'the disk is nearly full' };
      }
      const { frame, hidden } = taken;
      const shown = hidden.length > 0 ? paintOver(frame, hidden) : frame;
      const { data } = await encodeImage(shown, { longEdge: LONG_EDGE, quality: QUALITY });
      const { name, path } = await this.#files.save(`${randomUUID()}.jpg`, data);
      await chmod(path, 0o600);
      return { file: name, width: frame.width, height: frame.height };
    } catch {
      return { withheld: 'it could not be saved' };
    }
  }

  /** The fields go into the device's state, since a later command does not know the text. */
  #learn(call: Call, report: Report, { state, session }: DeviceContext): void {
    if (!learnTyped(session.trace.typed, call, report)) return;
    const field = report.action?.element;
    const fields = new Set([...(state.secretFields ?? []), ...(field ? [fieldKey(field)] : [])]);
    state.secretFields = [...fields].slice(-MAX_SECRET_FIELDS);
  }

  async #take(call: Call, report: Report, context: DeviceContext): Promise<MaskedFrame> {
    const { device, session, state, signal } = context;
    const read = report.action?.screen;
    const display = read?.display.id ?? report.display ?? Number(call.args.display ?? 0);
    const secrets: KnownSecrets = {
      any: session.secrets.any || state.secretFields !== undefined,
      within: (texts) => session.secrets.within(texts) || session.trace.typed.within(texts),
      fields: state.secretFields,
    };
    const overlapped = { withheld: 'text was being typed' };
    const { running, begun } = this.#typing;
    if (running > 0) return overlapped;
    const taken = await withDeadline(
      { what: 'the picture', timeoutMs: TIMEOUT_MS, signal },
      (scoped) => takeMaskedFrame(device, { display, read }, secrets, scoped),
    ).catch((error: unknown) => ({ withheld: `it could not be taken (${asError(error).code})` }));
    return this.#typing.begun === begun ? taken : overlapped;
  }
}

function wantsPicture(
  { tool }: Call,
  { action, error }: Report,
  { device }: DeviceContext,
  within?: string,
): boolean {
  // Each step of a batch has its own.
  if ('steps' in tool.args) return false;
  if (error) {
    // A suite looks for much that need not be there.
    if (tool.effect === 'read' && within !== undefined && within !== 'batch') return false;
    return !NOT_OF_THE_SCREEN.test(error.code);
  }
  // Input that reads nothing back is timed, and a picture would hold up what follows.
  if (action) return action.screen !== undefined || (within === undefined && !device.holding);
  return tool.effect === 'change';
}
