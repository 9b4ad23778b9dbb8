import { lines, type Command } from '../../shell/command.ts';
import type { Phone } from '../../system/phone.ts';
import { telephonyRegistry } from '../comms.ts';
import { inputDump } from '../input-devices.ts';
import { activities } from './activity.ts';
import { displayManager } from './display.ts';
import { dropbox } from './exits.ts';
import { inputMethod } from './input-method.ts';
import { notificationDump } from './notification.ts';
import { packageDump } from './package.ts';
import { power } from './power.ts';
import { surfaceFlinger } from './surface-flinger.ts';
import { battery, cpuinfo, gfxinfo, meminfo } from './usage.ts';
import { windowDisplays, windowPolicy } from './window-displays.ts';
import { windowList } from './window-list.ts';

type Section = (phone: Phone, args: string[]) => string[];

const windowManager: Section = (phone, args) => {
  const parts = { policy: windowPolicy, displays: windowDisplays, windows: windowList };
  const wanted = args.find((arg) => !arg.startsWith('-'));
  const chosen = Object.entries(parts).filter(([name]) => (wanted ?? name) === name);
  if (chosen.length === 0) return [`Bad window command, or no windows match: ${wanted}`];
  return chosen.flatMap(([, part]) => part(phone));
};

const SECTIONS = new Map<string, Section>([
  ['SurfaceFlinger', surfaceFlinger],
  ['activity', activities],
  ['battery', battery],
  ['cpuinfo', cpuinfo],
  ['display', displayManager],
  ['dropbox', dropbox],
  ['gfxinfo', gfxinfo],
  ['input', inputDump],
  ['input_method', inputMethod],
  ['meminfo', meminfo],
  ['notification', notificationDump],
  ['package', packageDump],
  ['power', power],
  ['telephony.registry', telephonyRegistry],
  ['window', windowManager],
]);

export const dumpsys: Command = ([name = '-l', ...args], { phone, out, err }) => {
  const section = SECTIONS.get(name);
  if (section) out(lines(section(phone, args)));
  else if (name !== '-l') err(`Can't find service: ${name}\n`);
  else
    out(lines(['Currently running services:', ...[...SECTIONS.keys()].map((key) => `  ${key}`)]));
  return 0;
};
