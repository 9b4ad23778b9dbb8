// Reads the two keys of config.yaml that Maestro does not have. They are those of a keyword suite.
import { quote } from '@thumbwright/core';
import { FAIL_ON_ERRORS, type ErrorRules } from '../../project/types.ts';
import type { Findings } from './findings.ts';
import type { Settings } from './settings.ts';

export const ERROR_KEYS = ['fail_on_errors', 'ignore_errors'];

export function readErrorRules(settings: Settings, findings: Findings): ErrorRules {
  const given = settings.text('fail_on_errors');
  const failOnErrors = FAIL_ON_ERRORS.find((each) => each === given?.toLowerCase());
  if (given !== undefined && !failOnErrors) {
    const cause = `fail_on_errors is ${quote(given, 40)}`;
    findings.refuse(settings.node('fail_on_errors')?.at, cause, 'Write exceptions, all or none.');
  }
  const parts = settings.list('ignore_errors', true) ?? [];
  for (const { at } of parts.filter(({ text }) => text.trim() === ''))
    findings.refuse(at, 'an empty entry of ignore_errors would match every error', 'Remove it.');
  return { failOnErrors, ignoreErrors: parts.map(({ text }) => text.trim()) };
}
