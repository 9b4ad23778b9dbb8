import { placeCall, plainNumber, sendSms } from '@thumbwright/android/comms';
import { Queue, quote } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import { denied } from '@thumbwright/policy';
import { deviceTool, whole, type Profile } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf, namedApps } from '../shared.ts';

const TIMEOUT_MS = 10_000;

const phone = z.string().max(40);
const timeout_ms = whole(0, 120_000).optional().describe('For each wait; default 10000');

/** A second message must not replace the first in the composer before its send is pressed. */
const turns = new WeakMap<Device, Queue>();

function inTurn<T>(device: Device, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  const queue = turns.get(device) ?? new Queue();
  turns.set(device, queue);
  return queue.run(work, signal);
}

const sms = deviceTool({
  name: 'send_sms',
  description:
    'Send a text message through the messaging app, and check that it went. It needs approval, so the first call may only give a preview.',
  effect: 'change',
  args: {
    phone,
    message: z
      .string()
      .max(1600)
      .regex(/\S/, 'it is empty')
      .refine((text) => !/(?![\n\t])\p{Cc}/u.test(text), 'it holds a control character'),
    app: z
      .string()
      .regex(/^[a-z]\w*(\.\w+)+$/i, 'give a package name')
      .optional()
      .describe("The messaging app's package; default: the device's choice"),
    timeout_ms,
  },
  check: (args) => void plainNumber(args.phone),
  apps: namedApps,
  irreversible: (args) => `send a text message to ${plainNumber(args.phone)}`,
  async run({ message, app, timeout_ms: timeoutMs = TIMEOUT_MS, ...args }, context) {
    const { device, signal, onSend } = context;
    const number = plainNumber(args.phone);
    const adb = await adbOf(context);
    const send = (): Promise<void> =>
      sendSms(device, adb, { number, message, app }, { timeoutMs, signal, onSend });
    await inTurn(device, send, signal);
    return {
      lines: [`sent ${quote(message, 80)} to ${number}: Android lists it as sent`],
      data: { phone: number, evidence: 'store' },
    };
  },
});

const call = deviceTool({
  name: 'place_call',
  description:
    'Dial a number, and check that the call began; press_key ENDCALL hangs up. It needs approval, so the first call may only give a preview.',
  effect: 'change',
  args: { phone, timeout_ms },
  check: (args) => void plainNumber(args.phone),
  permit(_args, { allowApps }) {
    if (allowApps.length === 0) return;
    throw denied('the system places calls, and --allow-app is set', 'Ask the operator.');
  },
  irreversible: (args) => `call ${plainNumber(args.phone)}`,
  async run({ timeout_ms: timeoutMs = TIMEOUT_MS, ...args }, context) {
    const { device, signal } = context;
    const number = plainNumber(args.phone);
    const adb = await adbOf(context);
    await inTurn(device, () => placeCall(device, adb, number, { timeoutMs, signal }), signal);
    return { lines: [`calling ${number}: the line is off the hook`], data: { phone: number } };
  },
});

export const comms: Profile = { name: 'comms', tools: [sms, call] };
