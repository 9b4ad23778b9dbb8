// Maestro's names for permissions and their states.
import { countEdits, findIntended, hasCode, quote } from '@thumbwright/core';
import * as z from 'zod';
import type { PermissionRequest, PermissionState } from '../../system-control.ts';
import { text } from '../fields.ts';
import type { FlowStep } from '../types.ts';
import { noteEach } from './notes.ts';

const STORAGE = ['READ_EXTERNAL_STORAGE', 'WRITE_EXTERNAL_STORAGE'];
const SHORT_NAMES = new Map([
  ['bluetooth', ['BLUETOOTH_CONNECT', 'BLUETOOTH_SCAN']],
  ['calendar', ['READ_CALENDAR', 'WRITE_CALENDAR']],
  ['camera', ['CAMERA']],
  ['contacts', ['READ_CONTACTS', 'WRITE_CONTACTS']],
  ['location', ['ACCESS_COARSE_LOCATION', 'ACCESS_FINE_LOCATION']],
  ['medialibrary', [...STORAGE, 'READ_MEDIA_AUDIO', 'READ_MEDIA_IMAGES', 'READ_MEDIA_VIDEO']],
  ['microphone', ['RECORD_AUDIO']],
  ['notifications', ['POST_NOTIFICATIONS']],
  ['phone', ['ANSWER_PHONE_CALLS', 'CALL_PHONE']],
  ['sms', ['READ_SMS', 'RECEIVE_SMS', 'SEND_SMS']],
  ['storage', STORAGE],
]);

/** A flow that also runs on iOS has that system's names and states, so only misspellings are refused. */
export const permissions = z.record(z.string(), text).superRefine((given, context) => {
  for (const [name, state] of Object.entries(given)) {
    const meantName = [...SHORT_NAMES.keys(), 'all'].find((each) => countEdits(name, each) <= 1);
    const meantState = findIntended(state, ['allow', 'deny', 'unset']);
    const meant = meantName && meantName !== name ? meantName : meantState !== state && meantState;
    if (meant)
      context.addIssue({ code: 'custom', path: [name], message: `did you mean ${meant}?` });
  }
});

function stateOf(name: string, given: string, step: FlowStep): PermissionState {
  if (given === 'allow' || given === 'deny' || given === 'unset') return given;
  step.note(`${name}: ${quote(given, 40)} counts as unset, since it is neither allow nor deny`);
  return 'unset';
}

export async function applyPermissions(
  app: string,
  given: Record<string, string>,
  step: FlowStep,
): Promise<void> {
  const request: PermissionRequest = { named: [] };
  for (const [label, value] of Object.entries(given)) {
    const names = SHORT_NAMES.get(label)?.map((name) => `android.permission.${name}`);
    if (label === 'all') request.all = stateOf(label, value, step);
    else if (names || label.includes('.')) {
      request.named.push({ label, names: names ?? [label], state: stateOf(label, value, step) });
    } else {
      const known = [...SHORT_NAMES.keys()].join(', ');
      step.note(`${quote(label, 60)} was not set: on Android, use a full name or one of ${known}`);
    }
  }
  if (!request.all && request.named.length === 0) return;
  noteEach(step, await step.device.system.setPermissions(app, request));
}

/** For a change that the flow does not spell out, which must not fail it where it cannot be made. */
export async function setAllIfPossible(
  app: string,
  all: PermissionState,
  step: FlowStep,
): Promise<void> {
  if (step.device.browser) return;
  try {
    noteEach(step, await step.device.system.setPermissions(app, { all, named: [] }));
  } catch (error) {
    if (!hasCode(error, 'UNSUPPORTED', 'UNKNOWN_TOOL', 'COMMAND_FAILED')) throw error;
    step.note(`its permissions were left as they are: ${error.message}`);
  }
}
