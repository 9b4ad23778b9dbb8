import type { AdbDevice } from '@thumbwright/adb';
import { quote, sleep, ThumbwrightError, type Element } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import { readClock } from '../clock.ts';
import { withDelivery } from '../commands.ts';
import { startIntent } from './intents.ts';
import { findRecipient, showsRecipient } from './recipient.ts';
import { findSendControl } from './send-control.ts';
import { readSent, type StoredSms } from './sms-store.ts';

export interface Sms {
  number: string;
  message: string;
  /** The messaging app. Default: the device's own choice. */
  app?: string;
}

export interface SmsOptions {
  /** How long to wait for the composer, and again for the message to be listed as sent. */
  timeoutMs: number;
  signal: AbortSignal;
  onSend?: (display: number) => void | Promise<void>;
}

const POLL_MS = 300;
const FAILED = /not sent|not delivered|fail|couldn.t|can.t send|try again|retry/i;
const WAITING = /\b(sending|waiting|queued|pending)\b/i;

const normalize = (text: string): string => text.replace(/\s+/g, ' ').trim();
const holds = ({ role, value = '' }: Element, message: string): boolean =>
  role === 'field' && normalize(value) === normalize(message);

/** Composes by intent and presses send. It resolves only once Android lists the message as sent. */
export async function sendSms(
  device: Device,
  adb: AdbDevice,
  sms: Sms,
  options: SmsOptions,
): Promise<void> {
  const { signal, onSend } = options;
  const { since, earlier, elements, control } = await withDelivery('not_sent', async () => {
    const now = Math.round(Number(await readClock(adb, signal)) * 1000);
    const stored = await readSent(adb, now, signal);
    return { since: now, earlier: stored, ...(await compose(device, adb, sms, options)) };
  });
  await device.tap(`ref=${control.ref}`, { readBack: false, onSend, signal });
  const isOurs = ({ id, body }: StoredSms): boolean =>
    normalize(body) === normalize(sms.message) && earlier.every((old) => old.id !== id);

  await withDelivery('maybe_sent', async () => {
    const isListed = async (): Promise<boolean> =>
      (await readSent(adb, since, signal)).some(isOurs);
    const end = performance.now() + options.timeoutMs;
    for (; performance.now() < end; await sleep(POLL_MS, signal)) if (await isListed()) return;
    // An app shows a bubble before the message leaves, so the screen only explains a failure.
    const after = await device.observe({ signal });
    if (!(await isListed())) throw notListed(sms.message, elements, after.elements);
  });
}

async function compose(
  device: Device,
  adb: AdbDevice,
  { number, message, app }: Sms,
  { timeoutMs, signal }: SmsOptions,
): Promise<{ elements: Element[]; control: Element }> {
  const recipient = await findRecipient(adb, number, signal);
  const intent = ['-a', 'android.intent.action.SENDTO', '-d', `smsto:${number}`];
  intent.push('--es', 'sms_body', message, ...(app === undefined ? [] : ['-p', app]));
  const started = await startIntent(device, adb, intent, 'compose the message', signal);
  if (/\.(Resolver|Chooser)\w*Activity/.test(started ?? '')) {
    const hint = 'Pass app, or choose a default messaging app.';
    throw new ThumbwrightError('LAUNCH_FAILED', 'several apps can send an SMS', hint);
  }
  const composer = app ?? started?.split('/')[0];
  const end = performance.now() + timeoutMs;
  for (;;) {
    const { window, elements } = await device.observe({ signal });
    if (window.locked) {
      throw new ThumbwrightError('LAUNCH_FAILED', 'the device is locked', 'Unlock it, then retry.');
    }
    // Another app's field may hold the same words, beside a Send button of its own.
    const inFront = (composer ?? window.app) === window.app;
    const field = inFront ? elements.find((element) => holds(element, message)) : undefined;
    const control = field && findSendControl(elements, field);
    // An app may put the text into the conversation that was already open.
    const addressed = field && showsRecipient(elements, field, recipient);
    if (addressed && control && !control.disabled) return { elements, control };
    if (performance.now() > end) {
      throw field && !addressed ? notAddressed(number) : notReady(window.app, field, control);
    }
    await sleep(POLL_MS, signal);
  }
}

function notAddressed(number: string): ThumbwrightError {
  const cause = `the composer shows neither ${number} nor its contact's name, so send was not pressed`;
  const hint = 'The message is left as a draft: ask the user to check whom it is addressed to.';
  return new ThumbwrightError('TEXT_MISMATCH', cause, hint);
}

function notReady(app = 'the screen', field?: Element, control?: Element): ThumbwrightError {
  const hint = 'Observe to see what it shows.';
  if (!field) {
    const cause = `no field in ${app} holds exactly the message, so send was not pressed`;
    return new ThumbwrightError('TEXT_MISMATCH', cause, hint);
  }
  const fault = control ? `${quote(control.label, 40)} is disabled` : 'no control clearly sends it';
  return new ThumbwrightError('NOT_FOUND', `the message is composed, but ${fault}`, hint);
}

/** Says what the screen has gained. An earlier message may have had the same words, or failed. */
function notListed(message: string, before: Element[], after: Element[]): ThumbwrightError {
  const words = normalize(message);
  const labels = (elements: Element[]): string[] =>
    elements.filter(({ role }) => role !== 'field').map(({ label }) => normalize(label));
  const gained = (test: (label: string) => boolean): string | undefined =>
    labels(after).filter(test).slice(labels(before).filter(test).length).at(-1);
  const caption = (pattern: RegExp): string | undefined =>
    gained((label) => pattern.test(label.replace(words, '')));
  const unconfirmed = (cause: string, hint: string): ThumbwrightError =>
    new ThumbwrightError('UNCONFIRMED', `send was pressed, and ${cause}`, hint);

  const failure = caption(FAILED);
  if (failure !== undefined) {
    const cause = `Android does not list the message as sent, and the app shows ${quote(failure, 80)}`;
    const hint = 'Check the SIM, the signal and airplane mode. The app may try again by itself.';
    return new ThumbwrightError('COMMAND_FAILED', cause, hint);
  }
  const waiting = caption(WAITING);
  if (waiting !== undefined) {
    const hint = 'Do not send it again: it may go once there is service. Observe later to check.';
    return unconfirmed(
      `the message is still waiting to go: the app shows ${quote(waiting, 80)}`,
      hint,
    );
  }
  if (gained((label) => label.includes(words)) && !after.some((one) => holds(one, message))) {
    const cause =
      "the message shows in the conversation, but Android's SMS store does not list it as sent";
    return unconfirmed(
      cause,
      'Do not send it again: an RCS message is never listed. Observe to read its status.',
    );
  }
  const hint = 'Observe before trying again: the app may be asking something, or have no service.';
  return unconfirmed('no sent message was seen', hint);
}
