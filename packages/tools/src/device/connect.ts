import { badArgument, sleep, ThumbwrightError, type DeviceEntry } from '@thumbwright/core';
import { hostTool, type Context, type Report } from '@thumbwright/runtime';
import * as z from 'zod';
import { changesOf, UNDO_TIMEOUT_MS, undoneLine } from './changes.ts';

const READY_TRIES = 25;
const READY_POLL_MS = 200;

export const connectDevice = hostTool({
  name: 'connect_device',
  description:
    'Pair with, connect to or disconnect a device over the network (Wireless debugging).',
  effect: 'change',
  // It reaches any address from the rig, and can drop a device that another session holds.
  onRig: 'operators',
  args: {
    address: z.string().describe('host:port. Pairing has a port of its own'),
    action: z
      .enum(['connect', 'pair', 'disconnect'])
      .optional()
      .describe('Default: pair with a code, else connect'),
    code: z.string().optional().describe('The six-digit pairing code, as text'),
  },
  check({ action, code }) {
    if (action === undefined || (action === 'pair') === (code !== undefined)) return;
    const hint = 'Pair with the code first, then connect without it.';
    throw badArgument('code goes with action=pair, and only with it', hint);
  },
  traced: (args) => (args.code === undefined ? args : { ...args, code: '******' }),
  async run({ address, action, code }, context) {
    if (action === 'disconnect') return disconnect(address, context);
    if (code === undefined) return connect(address, context);
    await (await context.android()).adb.wireless.pair(address, code, { signal: context.signal });
    const next =
      'if list_devices does not show it, connect to the port on the Wireless debugging screen';
    return { lines: [`paired with ${address}; ${next}`], data: { address } };
  },
});

async function connect(address: string, { android, signal }: Context): Promise<Report> {
  const { adb } = await android();
  const id = await adb.wireless.connect(address, { signal });
  // adb also says "already connected" of a device that is offline or not yet authorized.
  let entry: DeviceEntry | undefined;
  for (let tries = 0; tries < READY_TRIES && entry?.state !== 'unauthorized'; tries++) {
    entry = (await adb.devices(signal)).find((one) => one.id === id);
    if (entry?.state === 'device')
      return { lines: [`connected to ${id}; it is ready`], data: { ...entry } };
    await sleep(READY_POLL_MS, signal);
  }
  throw new ThumbwrightError(
    entry?.state === 'unauthorized' ? 'DEVICE_UNAUTHORIZED' : 'DEVICE_OFFLINE',
    `adb connected to ${id}, but it is ${entry?.state ?? 'gone again'}`,
    entry?.state === 'unauthorized' && entry.remedy
      ? entry.remedy
      : 'Disconnect it, check the port, and connect again.',
  );
}

async function disconnect(address: string, context: Context): Promise<Report> {
  const changes = await changesOf(context);
  const serial = /:\d+$|\._tcp\.?$/.test(address) ? address : `${address}:5555`;
  const undone = await changes.undoOn(serial, UNDO_TIMEOUT_MS);
  const android = await context.android();
  // Closing the driver releases held keys and stops the on-device agent, while that can still be done.
  await android.driver(serial).close();
  await android.adb.wireless.disconnect(address, { signal: context.signal });
  return { lines: [...undone.map(undoneLine), `disconnected ${address}`], data: { address } };
}
