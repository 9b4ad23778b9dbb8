import { quote, ThumbwrightError, type Delivery, type ErrorCode } from '@thumbwright/core';

/** An error as the on-device agent reports it. */
export interface WireError {
  code: string;
  message: string;
  /** Some of the input had gone out before it failed. */
  sent?: boolean;
}

export const FALLBACK_HINT = 'Retry, or use the adb backend.';

const HINTS = {
  AGENT_FAILED: FALLBACK_HINT,
  AUTOMATION_BUSY:
    'Stop it (Appium, Maestro, uiautomator2, an instrumented test or another agent), then retry.',
  BAD_ARGUMENT: 'Correct it.',
  CANCELLED: 'Observe before going on.',
  CAPTURE_FAILED: 'Wake the screen, then retry.',
  COMMAND_FAILED: 'Check that the screen is on and that the app responds, then retry.',
  DUMP_FAILED: 'Wake the screen or wait for the app to open, then retry.',
  FINGER_DOWN: 'Lift it first.',
  FINGER_NOT_DOWN: 'Put it down first.',
  INPUT_DENIED:
    'Turn on "USB debugging (Security settings)" in the developer options, then reboot the device.',
  TOO_LARGE: 'Ask for less.',
  UNKNOWN_DISPLAY: 'List the displays and choose another.',
  UNSUPPORTED: 'Use the adb backend.',
} satisfies Partial<Record<ErrorCode, string>>;

/** Plain adb has no clipboard, so the usual hint would lead nowhere. */
const CLIPBOARD_HINT = 'Check that the device is unlocked, then retry.';

function isKnown(code: string): code is keyof typeof HINTS {
  return Object.hasOwn(HINTS, code);
}

export function fromWire({ code, message }: WireError): ThumbwrightError {
  const known = isKnown(code) ? code : 'AGENT_FAILED';
  const isClipboard = known === 'UNSUPPORTED' && message.includes('the clipboard');
  const hint = isClipboard ? CLIPBOARD_HINT : HINTS[known];
  // The message may hold the text of an exception, which must stay on one line.
  return new ThumbwrightError(known, quote(message, 300).slice(1, -1), hint);
}

export function agentFailed(cause: string): ThumbwrightError {
  return new ThumbwrightError('AGENT_FAILED', cause, FALLBACK_HINT);
}

/** Copies the error, because one failure ends many calls and each has its own delivery. */
export function withDelivery(
  { code, message, hint, details, cause }: ThumbwrightError,
  delivery: Delivery | undefined,
): ThumbwrightError {
  return new ThumbwrightError(code, message, hint, { details, cause, delivery });
}
