import type { AdbDevice } from '@thumbwright/adb';
import { quote, sleep, ThumbwrightError, type Element } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import { readClock } from '../clock.ts';
import { withDelivery } from '../commands.ts';
import { startIntent } from './intents.ts';
import { findRecipient, showsRecipient } from './recipient.ts';
import { findSendControl } from './send-control.ts';
import { readOutgoing, type StoredSms } from './sms-store.ts';

export interface Sms {
  number: string;
  message: string;
  /** The messaging app. Default: the device's own choice. */
  app?: string;
}

export interface SmsOptions {
  /** How long to wait for the composer, and again for evidence of the send. */
  timeoutMs: number;
  signal: AbortSignal;
  onSend?: (display: number) => void | Promise<void>;
}

/** `store`: Android filed it as sent. `screen`: it moved from the field into the conversation. */
export type Evidence = 'store' | 'screen';

const POLL_MS = 300;
/** An app may show its message a moment before it files it. */
const SCREEN_CONFIRMATIONS = 3;
const FAILED = /not sent|not delivered|fail|couldn.t|can.t send|try again|retry/i;

const normalize = (text: string): string => text.replace(/\s+/g, ' ').trim();
const holds = ({ role, value = '' }: Element, message: string): boolean =>
  role === 'field' && normalize(value) === normalize(message);

/** Composes by intent and presses send. It resolves only on evidence that the message went. */
export async function sendSms(
  device: Device,
  adb: AdbDevice,
  sms: Sms,
  options: SmsOptions,
): Promise<Evidence> {
  const { signal, onSend } = options;
  const { since, earlier, elements, control } = await withDelivery('not_sent', async () => {
    const now = Math.round(Number(await readClock(adb, signal)) * 1000);
    const stored = await readOutgoing(adb, now, signal);
    return { since: now, earlier: stored, ...(await compose(device, adb, sms, options)) };
  });
  await device.tap(`ref=${control.ref}`, { readBack: false, onSend, signal });
  const isOurs = ({ id, body }: StoredSms): boolean =>
    normalize(body) === normalize(sms.message) && earlier.every((old) => old.id !== id);

  const end = performance.now() + options.timeoutMs;
  for (let confirmations = 0; ; await withDelivery('maybe_sent', () => sleep(POLL_MS, signal))) {
    const { stored, after } = await withDelivery('maybe_sent', async () => {
      const found = (await readOutgoing(adb, since, signal)).find(isOurs);
      return { stored: found, after: found ? [] : (await device.observe({ signal })).elements };
    });
    if (stored?.state === 'sent') return 'store';
    if (stored?.state === 'failed') {
      const hint = 'Check the SIM, the signal and airplane mode. The app may try again by itself.';
      throw new ThumbwrightError('COMMAND_FAILED', 'Android could not send the message', hint);
    }
    confirmations = joinedConversation(sms.message, elements, after) ? confirmations + 1 : 0;
    const late = performance.now() > end;
    if (confirmations >= (late ? 1 : SCREEN_CONFIRMATIONS)) return 'screen';
    if (!late) continue;
    throw new ThumbwrightError(
      'UNCONFIRMED',
      `send was pressed, and ${stored ? 'the message is still waiting to go' : 'no sent message was seen'}`,
      'Observe before trying again: the app may be asking something, or have no service.',
      { delivery: 'maybe_sent' },
    );
  }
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

/** The same words may have been sent before, and an earlier message may have failed. */
function joinedConversation(message: string, before: Element[], after: Element[]): boolean {
  const words = normalize(message);
  const labels = (elements: Element[]): string[] =>
    elements.filter(({ role }) => role !== 'field').map(({ label }) => normalize(label));
  const grew = (test: (label: string) => boolean): boolean =>
    labels(after).filter(test).length > labels(before).filter(test).length;
  return (
    after.some(({ role }) => role === 'field') &&
    !after.some((element) => holds(element, message)) &&
    grew((label) => label.includes(words)) &&
    !grew((label) => FAILED.test(label.replace(words, '')))
  );
}
