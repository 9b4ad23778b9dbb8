import { uptime } from '../../system/clock.ts';
import type { Phone } from '../../system/phone.ts';

const uptimeLine = (): string => `Uptime: ${uptime()} Realtime: ${uptime()}`;

export function meminfo(phone: Phone, args: string[]): string[] {
  const name = args.find((arg) => !arg.startsWith('-'));
  const head = ['Applications Memory Usage (in Kilobytes):', uptimeLine(), ''];
  if (name === undefined) {
    return [
      ...head,
      'Total RAM: 7,864,320K (status normal)',
      ' Free RAM: 4,194,304K (  524,288K cached pss + 2,621,440K cached kernel + 1,048,576K free)',
      ' Used RAM: 3,670,016K (2,883,584K used pss +   786,432K kernel)',
    ];
  }
  const task = phone.tasks.find(name);
  if (!task) return [`No process found for: ${name}`];
  const graphics = phone.workload.showsSurface(task) ? 153_600 : 20_480;
  const total = 12_288 + 30_720 + graphics;
  const row = (label: string, kb: number): string =>
    `${label.padStart(20)}: ${String(kb).padStart(8)}${String(kb + 4096).padStart(31)}`;
  return [
    ...head,
    `** MEMINFO in pid ${task.pid} [${name}] **`,
    ' App Summary',
    '                       Pss(KB)                        Rss(KB)',
    row('Java Heap', 12_288),
    row('Native Heap', 30_720),
    row('Graphics', graphics),
    ' ',
    `           TOTAL PSS: ${String(total).padStart(8)}            TOTAL RSS: ${String(total + 12_288).padStart(8)}       TOTAL SWAP PSS:        0`,
    ' ',
    ' Objects',
    '               Views:       24         ViewRootImpl:        1',
    '         AppContexts:        5           Activities:        1',
  ];
}

export function cpuinfo({ tasks, workload: load }: Phone): string[] {
  const rows = tasks.all
    .map((task) => ({ task, percent: Math.round(100 * load.cpuShare(task)) }))
    .filter(({ task }) => task === tasks.find(task.app.packageName))
    .sort((a, b) => b.percent - a.percent);
  const total = (rows.reduce((sum, { percent }) => sum + percent, 0) / 8).toFixed(1);
  return [
    'Load: 1.2 / 0.8 / 0.5',
    'CPU usage from 312000ms to 12000ms ago:',
    ...rows.map(({ task: { pid, app }, percent }) => {
      return `  ${percent}% ${pid}/${app.packageName}: ${percent}% user + 0% kernel`;
    }),
    `${total}% TOTAL: ${total}% user + 0% kernel`,
  ];
}

/** `/proc/<pid>/stat` of an app, which is the only file there. */
export function processStat(phone: Phone, path: string): Buffer | undefined {
  const task = phone.tasks.all.find(({ pid }) => path === `/proc/${pid}/stat`);
  if (!task) return undefined;
  const ticks = Math.floor((uptime() * phone.workload.cpuShare(task)) / 10);
  const kernel = Math.floor(ticks / 5);
  const name = task.app.packageName.slice(-15);
  const times = `${ticks - kernel} ${kernel} 0 0`;
  return Buffer.from(`${task.pid} (${name}) S 388 388 0 0 -1 4194624 9120 0 3 0 ${times} 10 -10\n`);
}

export function battery({ api }: Phone): string[] {
  return [
    'Current Battery Service state:',
    '  AC powered: false',
    '  USB powered: true',
    '  Wireless powered: false',
    ...(api >= 34 ? ['  Dock powered: false'] : []),
    '  Max charging voltage: 5000000',
    '  status: 5',
    '  health: 2',
    '  present: true',
    '  level: 100',
    '  scale: 100',
    '  voltage: 4350',
    '  temperature: 285',
    '  technology: Li-ion',
  ];
}

/** One frame in ten takes 24 ms, and the rest 8 ms. */
export function gfxinfo(phone: Phone, [name]: string[]): string[] {
  const head = ['Applications Graphics Acceleration Info:', uptimeLine(), ''];
  if (name === undefined) return head;
  const task = phone.tasks.find(name);
  if (!task) return [`No process found for: ${name}`];
  const frames = phone.workload.viewFrames(task);
  const janky = Math.floor(frames / 10);
  const share = `${janky} (${((100 * janky) / frames).toFixed(2)}%)`;
  return [
    ...head,
    `** Graphics info for pid ${task.pid} [${name}] **`,
    '',
    `Stats since: ${task.pid}000000ns`,
    `Total frames rendered: ${frames}`,
    `Janky frames: ${share}`,
    ...(phone.api >= 31 ? [`Janky frames (legacy): ${share}`] : []),
    '50th percentile: 8ms',
    '90th percentile: 8ms',
    '95th percentile: 24ms',
    '99th percentile: 24ms',
    `HISTOGRAM: 5ms=0 8ms=${frames - janky} 16ms=0 24ms=${janky} 4950ms=0`,
    '50th gpu percentile: 3ms',
    `GPU HISTOGRAM: 1ms=0 3ms=${frames} 4950ms=0`,
  ];
}
