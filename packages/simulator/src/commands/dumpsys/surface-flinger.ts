import { classOf } from '../../apps/app.ts';
import { option } from '../../shell/command.ts';
import { uptime } from '../../system/clock.ts';
import type { Phone } from '../../system/phone.ts';
import { VSYNC_MS } from '../../system/workload.ts';
import { displayIds } from './display.ts';

const PENDING = '9223372036854775807';

/** Each layer, and whether a game's frames go to it. */
function layersOf({ api, tasks, workload: load }: Phone): Map<string, boolean> {
  const layers = new Map([['StatusBar#0', false]]);
  for (const task of tasks.all.filter((one) => one === tasks.top(one.display))) {
    const title = `${task.app.packageName}/${classOf(task.app)}`;
    const id = (offset: number): string => `#${api >= 33 ? 10 * task.id + offset : 0}`;
    layers.set(title + id(0), false);
    if (!load.showsSurface(task)) continue;
    const view = api >= 31 ? `SurfaceView[${title}]` : `SurfaceView - ${title}`;
    layers.set(view + id(1), api < 31);
    if (api >= 31) layers.set(`${view}(BLAST)${id(2)}`, true);
    layers.set(`Background for ${api >= 31 ? '' : '-'}${view}${id(3)}`, false);
  }
  return layers;
}

/** A name that is not exactly a layer's gets the refresh period alone. */
function latency(phone: Phone, name: string): string[] {
  const period = String(Math.round(VSYNC_MS * 1e6));
  const draws = layersOf(phone).get(name);
  if (draws === undefined || phone.faults.noFrameLatency) return [period];
  if (!draws) return [period, ...Array<string>(127).fill('0\t0\t0')];
  const at = (vsync: number): number => Math.round(vsync * VSYNC_MS * 1e6);
  const vsyncs = phone.workload.surfaceFrames(uptime() - 3000).slice(-126);
  const next = at((vsyncs.at(-1) ?? 0) + 1);
  const rows = vsyncs.map((vsync) => `${at(vsync - 1)}\t${at(vsync)}\t${at(vsync - 0.5)}`);
  return [period, ...rows, `${next}\t${PENDING}\t${PENDING}`];
}

/** `--timestats`. Disabling it discards the statistics. */
function timeStats(phone: Phone, args: string[]): string[] {
  const { workload: load } = phone;
  const since = load.timeStatsSince;
  if (args.includes('-disable')) load.timeStatsSince = undefined;
  else if (args.includes('-enable')) load.timeStatsSince ??= uptime();
  if (!args.includes('-dump') || since === undefined) return [];
  const vsyncs = load.surfaceFrames(since);
  const late = vsyncs.filter((vsync, at) => vsync - (vsyncs[at - 1] ?? vsync) > 1).length;
  const drawing = [...layersOf(phone)].filter(([, draws]) => draws && vsyncs.length > 0);
  return [
    'SurfaceFlinger TimeStats:',
    `totalFrames = ${vsyncs.length}`,
    ...drawing.flatMap(([name]) => [
      '',
      `layerName = ${name}`,
      `totalFrames = ${vsyncs.length}`,
      'droppedFrames = 0',
      'averageFPS = 59.190',
      'present2present histogram is as below:',
      `0ms=0 16ms=${vsyncs.length - late} 33ms=${late} 1000ms=0`,
      'latch2present histogram is as below:',
      `0ms=0 9ms=${vsyncs.length} 1000ms=0`,
    ]),
  ];
}

export function surfaceFlinger(phone: Phone, args: string[]): string[] {
  if (args[0] === '--latency') return latency(phone, option(args, '--latency') ?? '');
  if (args[0] === '--timestats') return timeStats(phone, args);
  if (args[0] !== '--list') return displayIds(phone);
  const names = [...layersOf(phone).keys()];
  return phone.api >= 35 ? names.map((name) => `RequestedLayerState{${name} parentId=1}`) : names;
}
