import { createHash } from 'node:crypto';
import type { DeviceEvent, Element, ResolvedTarget, ThumbwrightError } from '@thumbwright/core';
import { encodePng } from '@thumbwright/imaging';
import { Secrets, SHORTEST_SECRET } from '@thumbwright/policy';
import { changesDevice } from './gate/effects.ts';
import type { Args, Finished, Report } from './report.ts';
import { learnTyped } from './session/masked-text.ts';
import type { Session } from './session/session.ts';
import type { TraceScreens } from './session/trace-screens.ts';
import type { Step, StepDetails, TracedTarget } from './session/trace.ts';
import type { Call } from './tool.ts';

const MAX_EVENTS = 10;
const MAX_FAILURE_LINES = 40;
/** For names that a client made up. */
const MAX_NAME = 60;
const MAX_NAMES = 20;
/** Names from the app's code and words of ours, which a password such as "demo" must not blank. */
const NEVER_SECRET =
  /^(tool|within|device|app|id|ref|role|source|use|verdict|code|delivery|artifact|kind|front)$/;

/** Where a call stands among those of its session. */
export type Nesting = Pick<Step & StepDetails, 'within' | 'call' | 'parent'>;

/** Writes a call that has ended to its session's trace, with secrets masked, and returns the step. */
export function recordStep(
  session: Session,
  call: Call,
  finished: Finished,
  { within, ...ids }: Nesting,
  screens?: TraceScreens,
): Step {
  const { secrets, options, trace } = session;
  const { report } = finished;
  const step = stepOf(call, finished, secrets, within);
  const aims = report.action?.aims ?? report.aims;
  const named = async (): Promise<TracedTarget[] | undefined> =>
    aims && masked(secrets, await storePictures(await aims(), session));
  learnTyped(trace.typed, call, report);
  const details = masked(trace.typed, masked(secrets, detailsOf(report)));
  const hasSecrets = secrets.any || trace.typed.any;
  trace.add(
    { ...step, ...ids, ...details, hasSecrets, ...callerOf(session) },
    async () => ({
      aims: (await named().catch(options.onStorageError)) ?? undefined,
      screen: await screens?.store(report),
    }),
    call.tool.exported && masked(secrets, call.tool.exported(call.args)),
  );
  publishElements(finished, session);
  return step;
}

/** Writes a call that was refused before it ran. No tool says which of its values are secret, so none is kept. */
export function recordInvalid(session: Session, tool: string, given: unknown, code: string): void {
  const names = Object.keys(typeof given === 'object' && given !== null ? given : {});
  const short = (name: string): string => session.secrets.mask(name).slice(0, MAX_NAME);
  session.trace.add({
    tool: short(tool),
    args: Object.fromEntries(names.slice(0, MAX_NAMES).map((name) => [short(name), '…'])),
    durationMs: 0,
    invalid: true,
    error: { code, message: 'the call was not valid, so nothing ran', delivery: 'not_sent' },
    ...callerOf(session),
  });
}

function callerOf({
  leased,
  client,
}: Session): Pick<Step & StepDetails, 'caller' | 'operator' | 'client'> {
  return {
    caller: leased.name,
    operator: leased.operator || undefined,
    client: client?.slice(0, MAX_NAME),
  };
}

function detailsOf({ action, events = action?.events, views, error, lines }: Report): StepDetails {
  // A burst of toasts or logged errors must not push a crash out.
  const isFatal = ({ kind }: DeviceEvent): number => Number(kind === 'crash' || kind === 'anr');
  return {
    front: (action?.screen ?? views?.[0]?.screen)?.window.app,
    point: action?.point,
    events: events?.toSorted((a, b) => isFatal(b) - isFatal(a)).slice(0, MAX_EVENTS),
    failures: error?.code === 'SUITE_FAILED' ? lines?.slice(0, MAX_FAILURE_LINES) : undefined,
  };
}

/** An export makes templates of the pictures. One that cannot be stored leaves its step a position. */
function storePictures(aims: ResolvedTarget[], { artifacts }: Session): Promise<TracedTarget[]> {
  return Promise.all(
    aims.map(async ({ picture, ...resolved }) => {
      if (!picture) return resolved;
      const name = `icon-${createHash('sha256').update(picture.data).digest('hex').slice(0, 12)}.png`;
      const saved = await artifacts.save(name, await encodePng(picture)).catch(() => undefined);
      return { ...resolved, artifact: saved?.name };
    }),
  );
}

/** A password that was typed joins `secrets`, since the app or a later call may repeat it. */
function stepOf(
  { tool, args }: Call,
  { report, device, durationMs }: Finished,
  secrets: Secrets,
  within?: string,
): Step {
  const { action, error, display, data, healing } = report;
  const traced = tool.traced?.(args, report) ?? args;
  const text = traced.masked ? String(args.text) : '';
  if (action?.plainText === false && action.element && text.length >= SHORTEST_SECRET)
    secrets.add(text);
  return masked(secrets, {
    tool: tool.name,
    args: traced,
    within,
    device: device?.driver.id,
    display,
    durationMs,
    summary: action?.summary,
    verdict: action?.verdict,
    app: action?.app,
    restarted: action?.restarted,
    element: action?.element && describe(action.element),
    frame: typeof data?.frame === 'string' ? data.frame : undefined,
    changes: changesDevice(tool) || undefined,
    healed: healing?.healed,
    error: error && {
      code: error.code,
      message: traced.masked ? withoutText(error, args) : error.message,
      delivery: error.delivery,
    },
  });
}

/** For the overlay of a console, while one is open. */
function publishElements(
  { report: { views = [] }, device }: Finished,
  { published, secrets }: Session,
): void {
  const whole = views.filter(({ show }) => show !== 'part');
  if (!device || whole.length === 0 || !published.wanted) return;
  for (const { display, elements } of whole.map(({ screen }) => screen)) {
    published.add(device.driver.id, display, masked(secrets, elements));
  }
}

function masked<T>(secrets: Secrets, value: T): T {
  if (!secrets.any) return value;
  const mask = (key: string, each: unknown): unknown => {
    if (typeof each !== 'string' || NEVER_SECRET.test(key)) return each;
    return key !== 'text' && /^#\w+$/.test(each) ? each : secrets.mask(each);
  };
  return JSON.parse(JSON.stringify(value, mask)) as T;
}

/** An error may quote the text that the arguments hide. */
function withoutText(error: ThumbwrightError, args: Args): string {
  const secrets = new Secrets();
  secrets.add(String(args.text));
  return secrets.maskError(error, args);
}

function describe({ ref, role, label, id, anchor, bounds, source }: Element): Step['element'] {
  return { ref, role, label, id, anchor, bounds, source };
}
