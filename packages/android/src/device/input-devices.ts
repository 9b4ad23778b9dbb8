import { decodeText } from '@thumbwright/core';
import { childrenUnder, parseOutline, valueIn } from '../outline.ts';

/** An input device as Android offers it to apps. */
export interface InputDevice {
  id: number;
  name: string;
  /** In lower case, such as `touchscreen` or `gamepad`. */
  sources: string[];
  external: boolean;
}

/** An input device as the kernel reports it. */
export interface EventDevice {
  path: string;
  name: string;
  keys: string[];
  axes: Record<string, { min: number; max: number }>;
  /** Whether the device lies over a display. Older touchscreens do not say so. */
  direct: boolean;
}

/** Which panel the input system ties to a logical display. */
export interface Viewport {
  display: number;
  uniqueId: string;
}

// InputDevice.SOURCE_*, which dumps gave as a number before Android 13.
const SOURCES = {
  keyboard: 0x101,
  dpad: 0x201,
  gamepad: 0x401,
  touchscreen: 0x1002,
  mouse: 0x2002,
  stylus: 0x4002,
  trackball: 0x10004,
  touchpad: 0x100008,
  rotary_encoder: 0x400000,
  joystick: 0x1000010,
  switch: 0x80000000,
};

function sourcesOf(words: string): string[] {
  return words.split(/\s*\|\s*/).flatMap((word) => {
    if (!word.startsWith('0x')) return word.toLowerCase();
    const has = (bits: number): boolean => (Number(word) & bits) >>> 0 === bits;
    return Object.entries(SOURCES).flatMap(([name, bits]) => (has(bits) ? name : []));
  });
}

/** Reads the devices in `dumpsys input`. */
export function parseInputDevices(dump: string | Uint8Array): InputDevice[] {
  return childrenUnder(parseOutline(decodeText(dump)), 'Input Reader State').flatMap(
    ({ text, children }) => {
      const [, id, name = ''] = /^Device (-?\d+): (.*)/.exec(text) ?? [];
      const sources = valueIn(children, /^Sources: (.+)/);
      if (id === undefined || sources === undefined) return [];
      const external = valueIn(children, /^IsExternal: (\w+)/) === 'true';
      return { id: Number(id), name, sources: sourcesOf(sources), external };
    },
  );
}

export function parseViewports(dump: string | Uint8Array): Viewport[] {
  const lines = decodeText(dump).matchAll(/Viewport \w+: displayId=(\d+), uniqueId=(.+?), port=/g);
  const ids = new Map(Array.from(lines, ([, id, uniqueId = '']) => [Number(id), uniqueId]));
  return Array.from(ids, ([display, uniqueId]) => ({ display, uniqueId }));
}

/** Reads `getevent -lp`. */
export function parseEventDevices(dump: string | Uint8Array): EventDevice[] {
  const blocks = decodeText(dump).split(/^add device \d+: /m);
  return blocks.slice(1).map((block) => {
    const keys = /^ +KEY \(0001\):(.*(?:\r?\n {8}.*)*)/m.exec(block)?.[1] ?? '';
    const axes = block.matchAll(/\b(\w+)\s*: value -?\d+, min (-?\d+), max (-?\d+)/g);
    return {
      path: /^\S*/.exec(block)?.[0] ?? '',
      name: /^ +name: +"(.*)"/m.exec(block)?.[1] ?? '',
      // A star marks a key that is down.
      keys: keys.match(/\w+/g) ?? [],
      axes: Object.fromEntries(
        Array.from(axes, ([, name = '', min, max]) => [
          name,
          { min: Number(min), max: Number(max) },
        ]),
      ),
      direct: block.includes('INPUT_PROP_DIRECT'),
    };
  });
}

export interface Control {
  kind: 'touchscreen' | 'stylus' | 'gamepad' | 'mouse' | 'keys';
  name: string;
  /** How many fingers a touchscreen tracks at once, if it says. */
  fingers?: number;
  /** A gamepad's axes and buttons, by their kernel names. */
  axes?: string[];
  buttons?: string[];
}

/** What a person could operate. Android's list decides, as it applies the maker's settings. */
export function controlsOf(devices: InputDevice[], events: EventDevice[]): Control[] {
  const known = devices.length > 0 ? devices : events.map(guessSources);
  return known.flatMap(({ name, sources, external }): Control | [] => {
    const raw = events.find((event) => event.name === name);
    if (sources.includes('gamepad') || sources.includes('joystick')) {
      return { kind: 'gamepad', name, axes: raw && Object.keys(raw.axes), buttons: raw?.keys };
    }
    const slots = raw?.axes.ABS_MT_SLOT;
    if (sources.includes('stylus') && !slots) return { kind: 'stylus', name };
    if (sources.includes('touchscreen')) {
      return { kind: 'touchscreen', name, fingers: slots && slots.max + 1 };
    }
    // Power keys and fingerprint readers pose as keyboards and mice.
    if (!external) return [];
    if (sources.includes('mouse')) return { kind: 'mouse', name };
    return sources.includes('keyboard') ? { kind: 'keys', name } : [];
  });
}

function guessSources({ name, keys, axes }: EventDevice): Omit<InputDevice, 'id'> {
  const found = {
    gamepad: keys.some((key) => /^BTN_(GAMEPAD|SOUTH|A)$/.test(key)),
    stylus: keys.includes('BTN_STYLUS'),
    touchscreen: 'ABS_MT_POSITION_X' in axes && 'ABS_MT_TRACKING_ID' in axes,
  };
  const sources = Object.entries(found).flatMap(([source, has]) => (has ? source : []));
  return { name, sources, external: false };
}
