import { pollUntil, ThumbwrightError } from '@thumbwright/core';
import { ifAvailable, readText, unreadable } from '../commands.ts';
import { FIRST_APP_UID, readAppId, UIDS_PER_USER } from '../packages.ts';
import { readAdbLink, type AdbLink } from './adb-link.ts';
import type { Changed, ConditionContext, Outcome } from './condition.ts';
import { airplaneMode, appNetwork, firewall, NETWORK_GROUP, wifi } from './network-settings.ts';

export const DISCONNECT_MS = 5000;
/** Joining a Wi-Fi network takes a scan first. */
const CONNECT_MS = 15_000;

type OnDevice = Pick<ConditionContext, 'device' | 'signal'>;

const readDump = ({ device, signal }: OnDevice): Promise<string> =>
  readText(device, ['dumpsys', 'connectivity'], { signal });

export async function isOnline(context: OnDevice): Promise<boolean> {
  const dump = await readDump(context);
  const network = /^Active default network: (\w+)/m.exec(dump)?.[1];
  if (network === undefined) throw unreadable('network', dump);
  return network !== 'none';
}

const becomes = (online: boolean, ms: number, context: ConditionContext): Promise<boolean> =>
  pollUntil(async () => (await isOnline(context)) === online, ms, context.signal);

function networkChange(from: string, to: string, parts: Changed[]): Changed {
  const temporary = from !== to && parts.some(({ backTo }) => backTo !== undefined);
  return { name: 'network', from, to, backTo: temporary ? from : undefined };
}

/** Takes the whole device offline or, where that could cut adb or does not work, one app. */
export async function goOffline(context: ConditionContext): Promise<Outcome> {
  const { device, signal, set } = context;
  const [link, online] = await Promise.all([readAdbLink(device, signal), isOnline(context)]);
  if (link.risk) return blockApp(link.risk, link, context);
  if (online) await context.undo(NETWORK_GROUP);
  // Wi-Fi goes first: airplane mode may leave it on, and hides whether it was on.
  const parts = [await set(wifi, '0', false), await set(airplaneMode, 'enabled', false)];
  if (!(await becomes(false, DISCONNECT_MS, context))) {
    await context.undo(NETWORK_GROUP);
    const reason = 'the device keeps a network with its radios off, such as Ethernet';
    return blockApp(reason, link, context);
  }
  // Only now is it known that there is something worth keeping.
  if (!context.keep) return networkChange(online ? 'on' : 'off', 'off', parts);
  await set(wifi, '0');
  await set(airplaneMode, 'enabled');
  return networkChange(online ? 'on' : 'off', 'off', []);
}

async function blockApp(
  reason: string,
  link: AdbLink,
  context: ConditionContext,
): Promise<Outcome> {
  const { device, signal, set } = context;
  const refuse = (more: string, hint: string): ThumbwrightError =>
    new ThumbwrightError('UNSUPPORTED', `the network stays on: ${reason}, and ${more}`, hint);
  if ((await ifAvailable(firewall.read(device, signal))) === undefined) {
    const hint = 'Use an emulator, or a phone on USB alone with wireless debugging off.';
    throw refuse('this Android cannot take a single app offline', hint);
  }
  const app = await context.app();
  const id = await readAppId(device, app, signal);
  const vpns = (await readDump(context)).matchAll(/Transports: \S*VPN.*?OwnerUid: (\d+)/g);
  const carriers = [...link.relays, ...Array.from(vpns, ([, uid]) => Number(uid))];
  if (id < FIRST_APP_UID || carriers.some((uid) => uid % UIDS_PER_USER === id)) {
    throw refuse(`adb may depend on ${app}`, 'Give the app under test as app.');
  }
  await set(firewall, 'enabled');
  const note = `only ${app} is offline, as ${reason}; what other apps fetch for it still arrives`;
  return { ...(await set(appNetwork(app), 'deny')), note };
}

/** Puts back what `goOffline` changed, and turns radios on only if that is not enough. */
export async function goOnline(context: ConditionContext): Promise<Outcome> {
  const { device, signal, set } = context;
  const wasOnline = await isOnline(context);
  const undone = await context.undo(NETWORK_GROUP);
  if (wasOnline) {
    const freed = undone.flatMap(({ name }) => /^network of (.+)/.exec(name)?.[1] ?? []);
    if (freed.length > 0)
      return { name: `network of ${freed.join(' and ')}`, from: 'off', to: 'on' };
    // A rule may have been kept, and is then in no journal.
    if ((await ifAvailable(firewall.read(device, signal))) === 'enabled') {
      return set(appNetwork(await context.app()), 'allow');
    }
    return networkChange('on', 'on', []);
  }
  if (undone.length > 0 && (await becomes(true, CONNECT_MS, context))) {
    return networkChange('off', 'on', []);
  }
  // Wi-Fi that is off only for airplane mode comes back by itself.
  const wifiIsOff = (await wifi.read(device, signal)) === '0';
  const parts = [await set(airplaneMode, 'disabled')];
  if (wifiIsOff) parts.push(await set(wifi, '1'));
  if (await becomes(true, CONNECT_MS, context)) return networkChange('off', 'on', parts);
  throw new ThumbwrightError(
    'COMMAND_FAILED',
    `the radios are on, but the device has found no network in ${CONNECT_MS / 1000} s`,
    'Join a Wi-Fi network or turn mobile data on in Settings.',
  );
}
