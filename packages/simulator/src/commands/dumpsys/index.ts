import { lines, operands, simulateLatency, type Command } from '../../shell/command.ts';
import type { Phone } from '../../system/phone.ts';
import { telephonyRegistry } from '../comms.ts';
import { connectivityDump, usbDump } from '../connectivity.ts';
import { inputDump } from '../input-devices.ts';
import { locationDump } from '../location.ts';
import { uimodeDump } from '../properties.ts';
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

const WINDOW_PARTS = { policy: windowPolicy, displays: windowDisplays, windows: windowList };
const FILLER = `  mUnsimulatedFields=${'.'.repeat(78)}`;

/** Real dumps have far more fields than ours. Filler lines make up their size on the link. */
function padded(list: string[], bytes: number): string[] {
  const count = Math.ceil((bytes - lines(list).length) / (FILLER.length + 1));
  return count > 0 ? [...list, ...Array<string>(count).fill(FILLER)] : list;
}

function windowParts(args: string[]): ((phone: Phone) => string[])[] {
  const [wanted] = operands(args);
  return Object.entries(WINDOW_PARTS).flatMap(([name, part]) =>
    (wanted ?? name) === name ? [part] : [],
  );
}

const windowManager: Section = (phone, args) => {
  const parts = windowParts(args);
  if (parts.length === 0) return [`Bad window command, or no windows match: ${operands(args)[0]}`];
  return parts.flatMap((part) => padded(part(phone), phone.timings.windowDumpBytes));
};

const SECTIONS = new Map<string, Section>([
  ['SurfaceFlinger', surfaceFlinger],
  ['activity', activities],
  ['battery', battery],
  ['connectivity', connectivityDump],
  ['cpuinfo', cpuinfo],
  ['display', (phone) => padded(displayManager(phone), phone.timings.displayDumpBytes)],
  ['dropbox', dropbox],
  ['gfxinfo', gfxinfo],
  ['input', inputDump],
  ['input_method', inputMethod],
  ['location', locationDump],
  ['meminfo', meminfo],
  ['notification', notificationDump],
  ['package', packageDump],
  ['power', power],
  ['telephony.registry', telephonyRegistry],
  ['uimode', uimodeDump],
  ['usb', usbDump],
  ['window', windowManager],
]);

export const dumpsys: Command = async ([name = '-l', ...args], context) => {
  const { phone, out, err } = context;
  const parts = name === 'window' ? windowParts(args).length : 1;
  await simulateLatency(context, parts * phone.timings.dumpsysMs);
  const section = SECTIONS.get(name);
  if (section) out(lines(section(phone, args)));
  else if (name !== '-l') err(`Can't find service: ${name}\n`);
  else
    out(lines(['Currently running services:', ...[...SECTIONS.keys()].map((key) => `  ${key}`)]));
  return 0;
};
