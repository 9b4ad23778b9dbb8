import type { Element } from './screen.ts';

export type ErrorCode =
  // Set-up and connection
  | 'ADB_NOT_FOUND'
  | 'ADB_UNREACHABLE'
  | 'NOT_ADB'
  | 'NO_DEVICE'
  | 'SEVERAL_DEVICES'
  | 'DEVICE_UNAUTHORIZED'
  | 'DEVICE_OFFLINE'
  | 'DEVICE_BUSY'
  | 'DEVICE_TAKEN_OVER'
  | 'RIG_FAILED'
  | 'CONNECTION_LOST'
  | 'COMMAND_FAILED'
  | 'INPUT_DENIED'
  | 'STORAGE_FAILED'
  | 'AGENT_FAILED'
  // The request
  | 'BAD_ARGUMENT'
  | 'BAD_CONFIG'
  | 'BAD_TARGET'
  | 'UNKNOWN_TOOL'
  | 'UNKNOWN_DISPLAY'
  | 'UNKNOWN_APP'
  | 'UNKNOWN_KEY'
  | 'UNKNOWN_JOB'
  | 'UNTYPEABLE_TEXT'
  | 'UNSUPPORTED'
  // The operator's policy
  | 'POLICY_DENIED'
  | 'APPROVAL_NEEDED'
  | 'APPROVAL_DECLINED'
  // Reading the screen
  | 'DUMP_FAILED'
  | 'AUTOMATION_BUSY'
  | 'SCREEN_NOT_IDLE'
  | 'SECURE_SCREEN'
  | 'CAPTURE_FAILED'
  // Finding the target
  | 'NOT_FOUND'
  | 'AMBIGUOUS_TARGET'
  | 'STALE_REF'
  | 'STALE_FRAME'
  | 'OFF_SCREEN'
  | 'COVERED'
  | 'NO_FOCUSED_FIELD'
  | 'FINGER_DOWN'
  | 'FINGER_NOT_DOWN'
  // Pixels and paid vision
  | 'OCR_FAILED'
  | 'BAD_IMAGE'
  | 'VISION_NOT_SET_UP'
  | 'VISION_FAILED'
  | 'SPEND_CAP'
  // scrcpy
  | 'SCRCPY_NOT_FOUND'
  | 'SCRCPY_VERSION'
  | 'STREAM_FAILED'
  | 'MIRROR_FAILED'
  // Apps and wireless debugging
  | 'BAD_APK'
  | 'INSTALL_FAILED'
  | 'RELOAD_FAILED'
  | 'EMULATOR_FAILED'
  | 'CONNECT_FAILED'
  | 'PAIRING_FAILED'
  // Suites
  | 'BAD_SUITE'
  | 'API_FAILED'
  | 'SCRIPT_FAILED'
  | 'SUITE_FAILED'
  // The outcome
  | 'EXPECT_FAILED'
  | 'TEXT_MISMATCH'
  | 'BASELINE_MISMATCH'
  | 'BASELINE_SIZE'
  | 'LAUNCH_FAILED'
  | 'UNCONFIRMED'
  | 'TIMEOUT'
  | 'CANCELLED'
  | 'TOO_LARGE'
  | 'INTERNAL';

/** Whether the device received the action that failed. */
export type Delivery = 'sent' | 'not_sent' | 'maybe_sent';

type ErrorExtras = Partial<
  Pick<
    ThumbwrightError,
    'details' | 'delivery' | 'inconclusive' | 'coveredBy' | 'matches' | 'cause'
  >
>;

export class ThumbwrightError extends Error {
  override readonly name = 'ThumbwrightError';
  readonly code: ErrorCode;
  /** The next step, as a sentence. */
  readonly hint: string;
  /** Lines that back the message up, such as the candidates for an ambiguous target. */
  readonly details: readonly string[];
  /** The layer that knows sets this. It is absent when the call was not an action. */
  delivery?: Delivery;
  /** The screen gave no evidence either way, so a miss does not mean that the target is absent. */
  readonly inconclusive: boolean;
  /** For `COVERED`: what lies over the target. */
  readonly coveredBy?: Element['coveredBy'];
  /** For `AMBIGUOUS_TARGET`: how many elements match, if `nth` can choose among them. */
  readonly matches?: number;

  /** `message` is the cause, without a closing full stop. */
  constructor(code: ErrorCode, message: string, hint: string, more: ErrorExtras = {}) {
    super(message, { cause: more.cause });
    this.code = code;
    this.hint = hint;
    this.details = more.details ?? [];
    this.delivery = more.delivery;
    this.inconclusive = more.inconclusive ?? false;
    this.coveredBy = more.coveredBy;
    this.matches = more.matches;
  }
}

export function badArgument(cause: string, hint: string, more?: ErrorExtras): ThumbwrightError {
  return new ThumbwrightError('BAD_ARGUMENT', cause, hint, more);
}

/** For input that a driver or backend cannot give, and so has not sent. */
export function unsupported(cause: string, hint: string): ThumbwrightError {
  return new ThumbwrightError('UNSUPPORTED', cause, hint, { delivery: 'not_sent' });
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is ThumbwrightError {
  return error instanceof ThumbwrightError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Turns anything thrown into a coded error. One with no code is a bug, and becomes `INTERNAL`. */
export function asError(error: unknown): ThumbwrightError {
  if (error instanceof ThumbwrightError) return error;
  return new ThumbwrightError('INTERNAL', messageOf(error), 'Please report this as a bug.', {
    cause: error,
  });
}

const DELIVERY: Record<Delivery, string> = {
  sent: ' The action was sent.',
  not_sent: ' The action was not sent.',
  maybe_sent: ' The action may have been sent.',
};

/** `CODE: cause. Next step.`, then the details, a line each. */
export function formatError(error: ThumbwrightError): string {
  const delivery = error.delivery ? DELIVERY[error.delivery] : '';
  const head = `${error.code}: ${error.message.replace(/\.$/, '')}. ${error.hint}${delivery}`;
  return [head, ...error.details].join('\n');
}
