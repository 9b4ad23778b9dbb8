import { abortable, badArgument, quote } from '@thumbwright/core';
import { denied, resetsIn } from '@thumbwright/policy';
import {
  flag,
  hostTool,
  jsonObject,
  type Args,
  type Context,
  type Profile,
  type Report,
} from '@thumbwright/runtime';
import * as z from 'zod';
import { lease, LEASE_ARGS } from './lease.ts';

interface Target {
  driver?: string;
  url?: string;
  capabilities?: Record<string, unknown>;
}

/** Devices on adb are leased. Any other driver is opened. */
const isOpened = (driver: string | undefined): driver is string =>
  driver !== undefined && driver !== 'android' && driver !== 'adb';

/** Any other part of a hub's address may hold its key, as may one that was mistyped. */
function originOf(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.host && !url.pathname.includes('@') ? url.origin : undefined;
}

/** Hubs take their keys in both the url and the capabilities. */
function withoutKeys({ url, capabilities, ...args }: Target): Args {
  return {
    ...args,
    url: url && originOf(url),
    capabilities: capabilities && Object.keys(capabilities),
  };
}

const startSession = hostTool({
  name: 'start_session',
  description:
    'Lease a device, queueing if it is busy, or open an Appium, Selenium or Playwright target. Later calls go to it.',
  effect: 'local',
  args: {
    ...LEASE_ARGS,
    driver: z.string().optional().describe('android (default), appium, selenium or playwright'),
    url: z.string().optional(),
    capabilities: jsonObject.optional().describe('A JSON object'),
    heal: flag.describe('Repair actions whose target is not found'),
  },
  check({ driver, url, capabilities, device, model, min_api, max_api }) {
    const misplaced = isOpened(driver)
      ? { device, model, min_api, max_api }
      : { url, capabilities };
    const [name] = Object.entries(misplaced).find(([, value]) => value !== undefined) ?? [];
    if (name === undefined) return;
    const cause = `${name} does not go with the driver ${quote(driver ?? 'android', 40)}`;
    throw badArgument(cause, 'Leave it out, or name another driver.');
  },
  permit({ capabilities }, { readOnly }) {
    if (!readOnly || !resetsIn(capabilities)) return;
    const hint = 'Leave out the reset, or ask the operator.';
    throw denied('these capabilities delete data, and --read-only is set', hint);
  },
  apps: ({ capabilities }) => resetsIn(capabilities)?.apps,
  irreversible: ({ capabilities }) => resetsIn(capabilities)?.effects.join(', and '),
  traced: withoutKeys,
  previewed: withoutKeys,
  async run({ driver, url, capabilities, heal, ...wanted }, context) {
    const id = isOpened(driver)
      ? await context.session.openDriver(driver, { url, capabilities }, context.signal)
      : await lease(wanted, context);
    context.session.chosenDevice = id;
    context.session.heal = heal;
    return started(isOpened(driver) ? 'opened' : 'leased', id, context);
  },
});

function started(how: string, device: string, { settings: { sessionUrl } }: Context): Report {
  const files = `with your token, PUT a file to ${sessionUrl}files/<name> to use it as <name>, and GET artifacts/<name> beside it`;
  return {
    lines: [
      `${how} ${device}; calls that name no device go to it until end_session`,
      ...(sessionUrl ? [files] : []),
    ],
    data: { device, session_url: sessionUrl },
  };
}

const endSession = hostTool({
  name: 'end_session',
  description: 'Give up your devices and targets. Fingers are lifted and settings go back.',
  effect: 'local',
  args: {},
  async run(_, { session, signal }) {
    session.heal = undefined;
    const released = await abortable(session.releaseDevices(), signal);
    const line = released.length > 0 ? `released ${released.join(', ')}` : 'nothing was held';
    return { lines: [line], data: { released } };
  },
});

export const session: Profile = { name: 'session', tools: [startSession, endSession] };
