import { fail, lines, type Command } from '../shell/command.ts';
import type { Phone } from '../system/phone.ts';

interface InputDevice {
  name: string;
  /** The input sources as a number (before API 33) and as names. */
  sources: [string, string];
  external: boolean;
  keys: string[];
  /** The greatest value of each axis. */
  axes: Record<string, number>;
}

function inputDevicesOf({ main, gamepad }: Phone): InputDevice[] {
  const { width, height } = main.panel.size;
  const touchscreen: InputDevice = {
    name: 'sim_touchscreen',
    sources: ['0x00001002', 'TOUCHSCREEN'],
    external: false,
    keys: ['BTN_TOUCH'],
    axes: { ABS_MT_SLOT: 9, ABS_MT_POSITION_X: width - 1, ABS_MT_POSITION_Y: height - 1 },
  };
  const pad: InputDevice = {
    name: 'Simulated Gamepad',
    sources: ['0x01000511', 'KEYBOARD | GAMEPAD | JOYSTICK'],
    external: true,
    keys: ['BTN_GAMEPAD', 'BTN_EAST', 'BTN_NORTH', 'BTN_WEST'],
    axes: { ABS_X: 255, ABS_Y: 255 },
  };
  return gamepad ? [touchscreen, pad] : [touchscreen];
}

export const inputDump = (phone: Phone): string[] => [
  'INPUT MANAGER (dumpsys input)',
  '',
  'Input Reader State:',
  ...inputDevicesOf(phone).flatMap(({ name, sources, external }, index) => [
    `  Device ${index + 2}: ${name}`,
    `    IsExternal: ${external}`,
    `    Sources: ${sources[phone.api >= 33 ? 1 : 0]}`,
  ]),
  '  Configuration:',
  '    Viewports:',
  ...phone.displays.map(
    ({ id, uniqueId, panel }) =>
      `        Viewport ${panel.type}: displayId=${id}, uniqueId=${uniqueId}, port=${panel.port}, isActive=[1]`,
  ),
];

/** `getevent`, which takes only `-lp` here. */
export const getevent: Command = (args, { phone, out, err }) => {
  if (args.join() !== '-lp') return fail(err, 1, 'Usage: getevent -lp');
  for (const [index, { name, keys, axes, external }] of inputDevicesOf(phone).entries()) {
    const ranges = Object.entries(axes).map(
      ([axis, max]) =>
        `${axis.padEnd(22)}: value 0, min 0, max ${max}, fuzz 0, flat 0, resolution 0`,
    );
    out(
      lines([
        `add device ${index + 1}: /dev/input/event${index}`,
        `  name:     "${name}"`,
        '  events:',
        `    KEY (0001): ${keys.map((key) => key.padEnd(22)).join('')}`,
        `    ABS (0003): ${ranges.join(`\n${' '.repeat(16)}`)}`,
        '  input props:',
        `    ${external ? '<none>' : 'INPUT_PROP_DIRECT'}`,
      ]),
    );
  }
  return 0;
};
