import { STATUS_CODES } from 'node:http';
import { ThumbwrightError, type ErrorCode } from '@thumbwright/core';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  POLICY_DENIED: 403,
  NOT_FOUND: 404,
  STORAGE_FAILED: 507,
};

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The status and body for anything thrown. What we did not foresee is not described. */
export function answerFor(error: unknown): { status: number; code: string; message: string } {
  if (error instanceof ThumbwrightError && error.code !== 'INTERNAL') {
    const status = STATUSES[error.code] ?? (error.code.startsWith('BAD_') ? 400 : 409);
    return { status, code: error.code, message: `${error.message}. ${error.hint}` };
  }
  // Express's own errors carry a status too, but their messages may quote a body or a path.
  const given = (error as { status?: unknown } | undefined)?.status;
  const status = typeof given === 'number' && given in STATUS_CODES ? given : 500;
  const name = STATUS_CODES[status] ?? '';
  const code = name.toUpperCase().replaceAll(' ', '_');
  return { status, code, message: error instanceof HttpError ? error.message : `${name}.` };
}
