import { numberIn } from './dumpsys.ts';

/** The memory of one process, in kilobytes. */
export interface Memory {
  pssKb: number;
  rssKb?: number;
  swapKb?: number;
  javaHeapKb?: number;
  nativeHeapKb?: number;
  graphicsKb?: number;
  views?: number;
  activities?: number;
}

export interface Battery {
  percent: number;
  status: string;
  /** `AC`, `USB`, `Wireless` or `Dock`. Absent on battery power. */
  plugged?: string;
  celsius?: number;
  millivolts?: number;
}

export interface CpuLoad {
  /** A share of all cores together. */
  totalPercent: number;
  /** Busiest first, each as a share of one core. */
  processes: { name: string; percent: number }[];
}

export interface FrontActivity {
  display: number;
  /** As `package/activity`. Absent when none is resumed there. */
  activity?: string;
}

const STATUSES = ['unknown', 'unknown', 'charging', 'discharging', 'not charging', 'full'];

/** Reads `dumpsys meminfo <app>`. A process that is frozen or busy gives a header and no table. */
export function parseMemory(dump: string): Memory | undefined {
  // "TOTAL PSS:" was "TOTAL:" before Android 11.
  const pssKb = numberIn(dump, /^ *TOTAL(?: PSS)?: +(\d+)/m) ?? numberIn(dump, /^ *TOTAL +(\d+)/m);
  if (pssKb === undefined) return undefined;
  const field = (label: string): number | undefined =>
    numberIn(dump, new RegExp(`(?:^| )${label}: +(\\d+)`, 'm'));
  return {
    pssKb,
    rssKb: field('TOTAL RSS'),
    swapKb: field('TOTAL SWAP PSS'),
    javaHeapKb: field('Java Heap'),
    nativeHeapKb: field('Native Heap'),
    graphicsKb: field('Graphics'),
    views: field('Views'),
    activities: field('Activities'),
  };
}

/** Reads `dumpsys meminfo` for the whole device. */
export function parseRam(dump: string): { totalKb: number; freeKb: number } | undefined {
  const totalKb = numberIn(dump, /^ *Total RAM: +([\d,]+)/m);
  const freeKb = numberIn(dump, /^ *Free RAM: +([\d,]+)/m);
  return totalKb === undefined || freeKb === undefined ? undefined : { totalKb, freeKb };
}

/** Reads `dumpsys battery`. Undefined on a device that has none. */
export function parseBattery(dump: string): Battery | undefined {
  // Sentences between the keys end in numbers too, so a key has to start its line.
  const field = (key: string): number | undefined =>
    numberIn(dump, new RegExp(`^ *${key}: (-?\\d+)`, 'm'));
  const [level, tenths] = [field('level'), field('temperature')];
  if (level === undefined || /^ *present: false/m.test(dump)) return undefined;
  return {
    percent: Math.round((100 * level) / (field('scale') || 100)),
    status: STATUSES[field('status') ?? 0] ?? 'unknown',
    plugged: /^ *(\w+) powered: true/m.exec(dump)?.[1],
    celsius: tenths === undefined ? undefined : tenths / 10,
    millivolts: field('voltage'),
  };
}

/** Reads `dumpsys cpuinfo`, which covers a period of the system's own choosing. */
export function parseCpuLoad(dump: string): CpuLoad | undefined {
  const totalPercent = numberIn(dump, /^ *([\d.]+)% TOTAL:/m);
  if (totalPercent === undefined) return undefined;
  // A sign marks a process that started or ended in the period.
  const rows = dump.matchAll(/^ *[+-]?([\d.]+)% \d+\/(\S+): /gm);
  const processes = Array.from(rows, ([, percent, name = '']) => ({
    name,
    percent: Number(percent),
  }));
  return { totalPercent, processes: processes.sort((a, b) => b.percent - a.percent) };
}

/** Reads `dumpsys activity activities`. */
export function parseFrontActivities(dump: string): FrontActivity[] {
  // The bare "ResumedActivity:" at the end is the focused display's, whichever block it falls in.
  const resumed =
    /\b(?:Resumed: |mResumedActivity: |topResumedActivity=)ActivityRecord\{\S+ u\d+ ([^\s}]+)/;
  return dump
    .split(/^Display #(?=\d)/m)
    .slice(1)
    .map((block) => ({ display: Number.parseInt(block, 10), activity: resumed.exec(block)?.[1] }))
    .sort((a, b) => a.display - b.display);
}
