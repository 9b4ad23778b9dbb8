import type { InputCapabilities } from '@thumbwright/android';
import { describeUser } from '@thumbwright/android/apps';
import {
  explainDisplays,
  inspectDevice as inspect,
  type Control,
  type DeviceFacts,
} from '@thumbwright/android/device';
import { quote } from '@thumbwright/core';
import { deviceTool, type Report } from '@thumbwright/runtime';
import * as z from 'zod';
import { nameList } from '../apps/shared.ts';
import { adbOf, driverOf, listed } from '../shared.ts';

const MAX_PROPERTIES = 60;
const MAX_CONTROLS = 12;
/** The features that decide what an app can be tested for. A device has about a hundred. */
const TELLING_FEATURES =
  /^(telephony|camera\.any|nfc|fingerprint|location\.gps|bluetooth_le|leanback|type\.\w+|managed_users|activities_on_secondary_displays|freeform_window_management|picture_in_picture)$/;

export const inspectDevice = deviceTool({
  name: 'inspect_device',
  description:
    "Show a device's build, users, features, touchscreens and gamepads, and what input it takes.",
  effect: 'read',
  args: {
    property: z
      .string()
      .min(1)
      .max(200)
      .optional()
      .describe('Show the system properties whose name holds this instead'),
  },
  async run({ property }, context) {
    const { signal } = context;
    const facts = await inspect(await adbOf(context), signal);
    if (property !== undefined) return propertyReport(facts.properties, property);
    const driver = await driverOf(context);
    const { input } = await driver.describe(signal);
    const backends = await driver.reportBackends(signal);
    const fingers = Math.max(driver.touch.fingers, 1);
    const { build, users, features, controls } = facts;
    const telling = features?.filter((name) => TELLING_FEATURES.test(name));
    return {
      lines: [
        ...buildLines(build),
        users?.map(describeUser).join(', ') ?? 'users: no data',
        `features: ${telling ? nameList(telling) || 'none of note' : 'no data'}`,
        ...controlLines(controls),
        ...backends.map(
          ({ capability, backend, why }) => `${capability} by ${backend}${why ? ` (${why})` : ''}`,
        ),
        `fingers at once: ${fingers}`,
        inputLine(input),
      ],
      data: { ...build, users, features, controls, input, backends, fingers },
    };
  },
});

function buildLines(build: DeviceFacts['build']): string[] {
  const { manufacturer = '', model = '', release, api, securityPatch, type, abis } = build;
  const labelled = (parts: Record<string, string | undefined>): string[] =>
    Object.entries(parts).flatMap(([label, value]) => (value ? `${label} ${value}` : []));
  return [
    [
      `${quote(model, 60)} by ${quote(manufacturer, 40)}${build.emulator ? ', an emulator' : ''}`,
      ...labelled({ Android: release, API: api?.toString(), patch: securityPatch, build: type }),
    ].join(', '),
    labelled({ ABIs: abis.join(' '), locale: build.locale, 'time zone': build.timeZone }).join(
      ', ',
    ),
  ];
}

function controlLines(controls: Control[] | undefined): string[] {
  if (!controls) return ['touchscreens and gamepads: no data'];
  const lines = controls
    .slice(0, MAX_CONTROLS)
    .map(({ kind, name, fingers, axes, buttons }) =>
      listed([
        `${kind} ${quote(name, 60)}`,
        Boolean(fingers) && `${fingers} fingers`,
        axes && buttons && `${buttons.length} buttons, axes ${axes.join(' ')}`,
      ]),
    );
  const missing = ['touchscreen', 'gamepad'].filter(
    (kind) => !controls.some((one) => one.kind === kind),
  );
  const more = controls.length > MAX_CONTROLS ? [`and ${controls.length - MAX_CONTROLS} more`] : [];
  return [...lines, ...more, ...missing.map((kind) => `no ${kind}`)];
}

function inputLine(input: InputCapabilities): string {
  const abilities = Object.entries({
    'other displays': input.displays,
    'held touches': input.motion !== undefined,
    'key combinations': input.combination,
    'timed key holds': input.keyDuration,
    'gamepad keys': input.sources.includes('gamepad'),
  });
  const those = (has: boolean): string =>
    abilities.flatMap(([name, able]) => (able === has ? name : [])).join(', ');
  return `plain adb input has ${those(true) || 'only taps, swipes and keys'}${those(false) && `; it lacks ${those(false)}`}`;
}

function propertyReport(properties: Map<string, string>, part: string): Report {
  const found = [...properties].filter(([name]) => name.toLowerCase().includes(part.toLowerCase()));
  const kept = found.slice(0, MAX_PROPERTIES);
  const cut = kept.length < found.length ? `; the first ${kept.length} follow` : '';
  return {
    lines: [
      `${found.length} of ${properties.size} properties hold ${quote(part, 60)}${cut}`,
      ...kept.map(([name, value]) => `${nameList([name])} = ${quote(value, 300)}`),
    ],
    data: { properties: Object.fromEntries(kept) },
  };
}

export const listDisplays = deviceTool({
  name: 'list_displays',
  description:
    'List displays with their logical and physical ids, and the evidence for each match.',
  effect: 'read',
  args: {},
  async run(_, context) {
    const displays = await explainDisplays(await adbOf(context), context.signal);
    const lines = displays.flatMap((display) => {
      const { id, width, height, density, rotation, name, virtual, on, physicalId } = display;
      const states = `${virtual ? ' virtual' : ''}${on ? '' : ' off'}`;
      const match = physicalId
        ? `physical id ${physicalId}`
        : 'no physical id, so screencap cannot take it';
      return [
        `display ${id} ${width}x${height} ${density}dpi ${rotation * 90}° ${quote(name, 40)}${states}: ${match}`,
        ...display.evidence.map((line) => `  ${line}`),
      ];
    });
    return { lines, data: { displays } };
  },
});
