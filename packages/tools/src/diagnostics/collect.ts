import { randomBytes } from 'node:crypto';
import type { BundleValues, SectionName } from '@thumbwright/android/diagnostics';
import { asError, counted, quote } from '@thumbwright/core';
import { bare, deviceTool } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf, app, listed, namedApps } from '../shared.ts';
import { batteryWords, megabytes, memoryWords, percentileWords } from './shared.ts';

const NAMES = [
  'activity',
  'window',
  'display',
  'input',
  'power',
  'battery',
  'meminfo',
  'cpuinfo',
  'gfxinfo',
  'exits',
] as const;

/** A one-line summary for each section. Undefined means that it has no data. */
const SUMMARIES: Record<SectionName, (values: BundleValues) => string | undefined> = {
  activity: ({ activities }) =>
    firstFew(
      activities,
      ({ display, activity }) => `display ${display} ${bare(activity ?? 'empty', 160)}`,
    ),
  window: ({ windows = [] }) => {
    const focus = windows.find(({ focused }) => focused);
    if (!focus) return undefined;
    const states = (['dialog', 'keyboard', 'locked', 'secure'] as const).filter(
      (name) => focus[name],
    );
    return listed([
      `focus on display ${focus.display}`,
      focus.app && bare(focus.app, 120),
      ...states,
    ]);
  },
  display: ({ displays }) =>
    firstFew(
      displays,
      ({ id, width, height, density, on }) =>
        `${id} ${width}x${height} ${density} dpi ${on ? 'on' : 'off'}`,
    ),
  input: ({ inputDevices }) => firstFew(inputDevices, (name) => quote(name, 60)),
  power: ({ wakefulness }) => wakefulness?.toLowerCase(),
  battery: ({ battery }) => battery && batteryWords(battery),
  meminfo: ({ memory, ram }) =>
    memory
      ? memoryWords(memory)
      : ram && `${megabytes(ram.freeKb)} free of ${megabytes(ram.totalKb)}`,
  cpuinfo: ({ cpu }) =>
    cpu &&
    listed([
      `${cpu.totalPercent}% of all cores`,
      ...cpu.processes.slice(0, 3).map(({ name, percent }) => `${bare(name, 120)} ${percent}%`),
    ]),
  gfxinfo: ({ viewFrames }) => {
    if (!viewFrames?.frames) return viewFrames && 'no frames drawn';
    const { frames, janky, percentilesMs } = viewFrames;
    return listed([
      counted(frames, 'frame'),
      `${janky} janky`,
      percentilesMs && percentileWords(percentilesMs),
    ]);
  },
  exits: ({ exits = [] }) => {
    const [last] = exits;
    if (!last) return 'none on record';
    return `${exits.length} on record, the last ${last.time} ${bare(last.process, 120)} ${quote(last.reason, 60)}`;
  },
};

function firstFew<Item>(items: Item[] = [], words: (item: Item) => string): string {
  return listed([...items.slice(0, 6).map(words), items.length > 6 && `${items.length - 6} more`]);
}

export const collectDiagnostics = deviceTool({
  name: 'collect_diagnostics',
  description:
    'Save a bundle of dumpsys output as a text resource, and reply with a line on each section.',
  effect: 'read',
  args: {
    sections: z
      .array(z.enum(NAMES))
      .min(1)
      .optional()
      .describe('Default: all, with gfxinfo only for an app'),
    app: app.optional().describe('Narrows meminfo, gfxinfo and exits'),
  },
  apps: namedApps,
  async run(args, context) {
    const { session, signal } = context;
    const { collectDiagnostics: collect } = await import('@thumbwright/android/diagnostics');
    const wanted = args.sections ?? NAMES.filter((name) => name !== 'gfxinfo' || args.app);
    const { text, sections, values, notes } = await collect(
      await adbOf(context),
      { sections: wanted, app: args.app },
      signal,
    );
    const name = `diagnostics-${randomBytes(4).toString('hex')}.txt`;
    const artifact = await session.artifacts
      .save(name, Buffer.from(text))
      .catch((error: unknown) => {
        notes.push(asError(error).message);
        return undefined;
      });
    const head = artifact
      ? `saved ${counted(sections.length, 'section')} (${Math.ceil(artifact.size / 1024)} KB) as ${artifact.uri}`
      : `read ${counted(sections.length, 'section')}`;
    const lines = sections.map(
      (section) => `${section}: ${SUMMARIES[section](values) || 'no data'}`,
    );
    // The bundle has the rest, which can run to hundreds.
    const cpu = values.cpu && { ...values.cpu, processes: values.cpu.processes.slice(0, 10) };
    const kept = { ...values, cpu, exits: values.exits?.slice(0, 10) };
    return {
      lines: [head, ...lines],
      notes,
      data: { uri: artifact?.uri, path: artifact?.path, sections, ...kept },
    };
  },
});
