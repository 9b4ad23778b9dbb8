import { areaOf, asError, badArgument, sleep, withScope, type Rect } from '@thumbwright/core';
import { requireVision, type RecordedFrame } from '@thumbwright/device';
import { contactSheet, encodeImage } from '@thumbwright/imaging';
import {
  ACTION_ARGS,
  displayTool,
  flag,
  lengthMs,
  whole,
  type Args,
  type Call,
  type DeviceContext,
  type Report,
} from '@thumbwright/runtime';
import { saveOriginal } from '../pictures.ts';
import { regionTarget } from '../shared.ts';
import { prepareSteps, StepLog, steps } from '../steps.ts';
import { answerData, answerLines, onlyQuestionFailed, question } from '../vision/answers.ts';

interface Timing {
  count: number;
  intervalMs: number;
  waitMs: number;
  during: boolean;
  display?: number;
}

export const recordFrames = displayTool({
  name: 'record_frames',
  description:
    'Capture frames after some steps, or during the last one, to check an animation or a drag. Gives their times, what changed, and a contact sheet. Drag with touch steps to end still held.',
  effect: 'input',
  args: {
    steps: steps.optional().describe('As in batch'),
    count: whole(2, 16).optional().describe('Default 4'),
    interval_ms: lengthMs.describe('Default 200'),
    wait_ms: lengthMs.describe('Before the first frame'),
    during: flag.describe('Capture while the last step runs'),
    ask: question
      .optional()
      .describe('Ask the vision model this about each frame, in place of the sheet'),
    reply: ACTION_ARGS.reply,
  },
  check({ during, steps: given }) {
    if (!during || given?.length) return;
    throw badArgument('during needs a step to capture', 'Add steps.');
  },
  traced: (args) => ({ ...args, steps: args.steps?.length }),
  async run(args, context) {
    const timing = {
      count: args.count ?? 4,
      intervalMs: args.interval_ms ?? 200,
      waitMs: args.wait_ms ?? 0,
      during: args.during ?? false,
      display: args.display,
    };
    if (args.ask !== undefined) requireVision(context.vision);
    const calls = prepareSteps(args.steps ?? [], args.display, context);
    const log = new StepLog(calls.length);
    let recorded: Report = {};
    try {
      const frames = await runAndRecord(calls, timing, log, context);
      if (frames) recorded = await describe(frames, args.ask, context);
    } catch (thrown) {
      const error = asError(thrown);
      if (calls.length > 0) error.delivery = 'sent';
      recorded = { error };
    }
    const done = await log.report(args.reply ?? 'diff', context);
    return {
      ...done,
      ...recorded,
      lines: [...(done.lines ?? []), ...(recorded.lines ?? [])],
      notes: [...(done.notes ?? []), ...(recorded.notes ?? [])],
      error: done.error ?? recorded.error,
      data: { ...done.data, ...recorded.data },
    };
  },
});

/** Undefined when a step failed. Times count from the moment that the last step's input went out. */
async function runAndRecord(
  calls: Call[],
  timing: Timing,
  log: StepLog,
  context: DeviceContext,
): Promise<RecordedFrame[] | undefined> {
  const record = async (
    signal: AbortSignal,
    since: number,
    display = timing.display,
  ): Promise<RecordedFrame[]> => {
    await sleep(timing.waitMs, signal);
    return context.device.recordFrames({ ...timing, display, since, signal });
  };
  const last = calls.at(-1);
  if (!last) return record(context.signal, performance.now());
  for (const call of calls.slice(0, -1)) {
    if (!log.add(call, await context.run(call))) return undefined;
  }
  // Reading the screen back would take longer than most animations last.
  const quick =
    'reply' in last.tool.args ? { ...last, args: { ...last.args, reply: 'none' } } : last;
  return withScope([context.signal], async (signal) => {
    let since = performance.now();
    let recording: Promise<RecordedFrame[]> | undefined;
    const onSend = (display: number): void => {
      since = performance.now();
      if (timing.during) recording = record(signal, since, timing.display ?? display);
      recording?.catch(() => undefined);
    };
    const report = await context.run(quick, { onSend });
    if (!log.add(quick, report)) return undefined;
    return recording ?? record(signal, since, timing.display ?? report.display);
  });
}

async function describe(
  frames: RecordedFrame[],
  ask: string | undefined,
  context: DeviceContext,
): Promise<Report> {
  const { session, settings, signal } = context;
  const report: Required<Pick<Report, 'lines' | 'notes'>> & Report = { lines: [], notes: [] };
  const data: Args[] = [];
  const labelled = frames.map((recorded) => ({ ...recorded, id: session.nextId('f') }));
  for (const [index, { id, frame, startMs, endMs, change }] of labelled.entries()) {
    const { artifact, notes } = await saveOriginal(context, id, frame);
    report.notes.push(...notes);
    report.lines.push(`${id} at ${startMs}-${endMs} ms${change ? `: ${changeWords(change)}` : ''}`);
    const entry = {
      frame: id,
      start_ms: startMs,
      end_ms: endMs,
      changed: change?.share,
      uri: artifact?.uri,
    };
    data.push(entry);
    if (ask === undefined || report.error) continue;
    try {
      const prompt = `This is frame ${index + 1} of ${frames.length}, taken at ${startMs} ms. ${ask}`;
      const answer = await requireVision(context.vision).ask(frame, prompt, signal);
      report.lines.push(...answerLines(answer));
      Object.assign(entry, answerData(answer));
    } catch (error) {
      report.error = onlyQuestionFailed(asError(error));
    }
  }
  if (ask === undefined && settings.images) {
    const sheet = await contactSheet(
      labelled.map(({ id, frame, startMs }) => ({ frame, label: `${id} +${startMs}ms` })),
    );
    report.image = await encodeImage(sheet, {
      format: settings.imageFormat,
      quality: settings.imageQuality,
    });
  }
  return { ...report, display: frames[0]?.display.id, data: { frames: data } };
}

function changeWords({ share, regions }: { share: number; regions: Rect[] }): string {
  if (regions.length === 0) return 'same';
  const boxes = regions.toSorted((a, b) => areaOf(b) - areaOf(a)).slice(0, 3);
  const places = boxes.map(regionTarget);
  const more = regions.length > boxes.length ? ` and ${regions.length - boxes.length} more` : '';
  return `${Math.max(0.1, share * 100).toFixed(1)}% changed in ${places.join(' ')}${more}`;
}
