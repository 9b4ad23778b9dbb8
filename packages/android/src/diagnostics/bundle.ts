import type { AdbDevice } from '@thumbwright/adb';
import { hasCode, type Display, type WindowState } from '@thumbwright/core';
import { parseDisplays, parseWindows } from '@thumbwright/display';
import { commandFailed, runReadOnly } from '../commands.ts';
import { ErrorCollector } from '../error-collector.ts';
import { findPackage } from '../packages.ts';
import { isRefusal } from './dumpsys.ts';
import { parseExits, type Exit } from './exit-info.ts';
import {
  parseBattery,
  parseCpuLoad,
  parseFrontActivities,
  parseMemory,
  parseRam,
  type Battery,
  type CpuLoad,
  type FrontActivity,
  type Memory,
} from './readings.ts';
import { parseViewCounters, type ViewCounters } from './view-frames.ts';

/** All the sections together still fit in one MCP message. */
const SECTION_BYTES = 700_000;
const TIMED_OUT = /^\*\*\* SERVICE .* DUMP TIMEOUT/m;

/** What the sections say. A value is absent when its section was not read, or held no data. */
export interface BundleValues {
  activities?: FrontActivity[];
  windows?: WindowState[];
  displays?: Display[];
  inputDevices?: string[];
  wakefulness?: string;
  battery?: Battery;
  memory?: Memory;
  ram?: { totalKb: number; freeKb: number };
  cpu?: CpuLoad;
  viewFrames?: Pick<ViewCounters, 'frames' | 'janky' | 'percentilesMs'>;
  exits?: Exit[];
}

interface Section {
  args: string[];
  /** Whether the dump can be limited to one package. */
  takesApp?: boolean;
  parse: (dump: string, app: string | undefined) => BundleValues;
}

const SECTIONS = {
  activity: {
    args: ['activity', 'activities'],
    parse: (dump) => ({ activities: parseFrontActivities(dump) }),
  },
  window: { args: ['window'], parse: (dump) => ({ windows: parseWindows(dump, dump) }) },
  display: { args: ['display'], parse: (dump) => ({ displays: parseDisplays(dump) }) },
  input: { args: ['input'], parse: (dump) => ({ inputDevices: inputDevicesIn(dump) }) },
  power: {
    args: ['power'],
    parse: (dump) => ({ wakefulness: /mWakefulness=(\w+)/.exec(dump)?.[1] }),
  },
  battery: { args: ['battery'], parse: (dump) => ({ battery: parseBattery(dump) }) },
  meminfo: {
    args: ['meminfo'],
    takesApp: true,
    parse: (dump, app) => (app ? { memory: parseMemory(dump) } : { ram: parseRam(dump) }),
  },
  cpuinfo: { args: ['cpuinfo'], parse: (dump) => ({ cpu: parseCpuLoad(dump) }) },
  gfxinfo: { args: ['gfxinfo'], takesApp: true, parse: (dump) => ({ viewFrames: framesIn(dump) }) },
  exits: {
    args: ['activity', 'exit-info'],
    takesApp: true,
    parse: (dump) => ({ exits: parseExits(dump) }),
  },
} satisfies Record<string, Section>;

export type SectionName = keyof typeof SECTIONS;

export interface Bundle {
  app?: string;
  /** Every dump under its command, and why any is missing. */
  text: string;
  /** The sections that were read. */
  sections: SectionName[];
  values: BundleValues;
  notes: string[];
}

/** Collects the dumpsys sections that were asked for. Throws only if none can be read. */
export async function collectDiagnostics(
  device: AdbDevice,
  query: { sections: readonly SectionName[]; app?: string },
  signal?: AbortSignal,
): Promise<Bundle> {
  const app = query.app === undefined ? undefined : await findPackage(device, query.app, signal);
  const parts = await Promise.all(
    Array.from(new Set(query.sections), async (name) => {
      const { args, takesApp, parse }: Section = SECTIONS[name];
      const argv = ['dumpsys', ...args, ...(takesApp && app ? [app] : [])];
      const collector = new ErrorCollector(signal);
      const { notes, errors } = collector;
      const { dump, cut } = (await collector.attempt(name, readHead(device, argv, signal))) ?? {};
      if (cut) notes.push(`${name} was cut short ${cut}`);
      const text = [`===== ${argv.join(' ')} =====`, ...notes, dump ?? ''].join('\n');
      return { name, text, notes, error: errors[0], values: dump ? parse(dump, app) : {} };
    }),
  );
  const sections = parts.filter(({ error }) => !error).map(({ name }) => name);
  if (sections.length === 0 && parts[0]?.error) throw parts[0].error;
  return {
    app,
    text: parts.map(({ text }) => text).join('\n'),
    sections,
    values: parts.reduce<BundleValues>((all, { values }) => ({ ...all, ...values }), {}),
    notes: parts.flatMap(({ notes }) => notes),
  };
}

/** The start of a dump that is too long or too slow is still worth having. */
async function readHead(
  device: AdbDevice,
  argv: readonly string[],
  signal?: AbortSignal,
): Promise<{ dump: string; cut?: string }> {
  const chunks: Buffer[] = [];
  const onStdout = (chunk: Buffer): void => void chunks.push(chunk);
  try {
    const ended = await runReadOnly(device, argv, { signal, onStdout, maxBytes: SECTION_BYTES });
    const result = { ...ended, stdout: Buffer.concat(chunks) };
    if (isRefusal(result)) throw commandFailed(argv, result);
    const dump = result.stdout.toString();
    return { dump, cut: TIMED_OUT.test(dump) ? "by dumpsys's own time limit" : undefined };
  } catch (error) {
    if (!hasCode(error, 'TOO_LARGE')) throw error;
    return { dump: Buffer.concat(chunks).toString(), cut: `at ${SECTION_BYTES / 1000} KB` };
  }
}

function inputDevicesIn(dump: string): string[] {
  return Array.from(dump.matchAll(/^ {2}Device -?\d+: (.+)/gm), ([, name = '']) => name.trim());
}

function framesIn(dump: string): BundleValues['viewFrames'] {
  const counters = parseViewCounters(dump);
  if (!counters) return undefined;
  return { frames: counters.frames, janky: counters.janky, percentilesMs: counters.percentilesMs };
}
