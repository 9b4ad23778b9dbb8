import { quote, type DeviceEvent } from '@thumbwright/core';
import type { ErrorRules } from '../project/types.ts';

/** An event as a step's note. */
export function eventNote({ kind, text, frames: [frame] = [], count }: DeviceEvent): string {
  const where = kind === 'error' && frame ? ` at ${quote(frame, 160).slice(1, -1)}` : '';
  return `${kind} ${quote(text, 200)}${where}${count ? `, ${count} times` : ''}`;
}

/** The config may give a plain name, such as `shop` for `com.example.shop`. */
function isOf({ app = '' }: DeviceEvent, named: string): boolean {
  const [name = ''] = named.toLowerCase().split('/');
  const segments = app.toLowerCase().replaceAll('_', '').split('.');
  if (name.includes('.')) return app.toLowerCase() === name;
  return (
    segments.includes(name.replace(/[\s_-]/g, '')) ||
    name.split(/\s+/).every((word) => segments.includes(word))
  );
}

/**
 * The first of the errors that fails a case. Without an app under test, any app that the case
 * has acted on counts.
 */
export function firstFailing(
  errors: readonly DeviceEvent[],
  { failOnErrors = 'exceptions', ignoreErrors = [], app: configured }: ErrorRules,
  launched: string | undefined,
): DeviceEvent | undefined {
  if (failOnErrors === 'none') return undefined;
  const app = launched ?? configured;
  const isIgnored = ({ text, frames = [] }: DeviceEvent): boolean =>
    ignoreErrors.some((part) =>
      [text, ...frames].some((each) => each.toLowerCase().includes(part.toLowerCase())),
    );
  return errors.find(
    (error) =>
      (app === undefined || isOf(error, app)) &&
      (failOnErrors === 'all' || !error.minor) &&
      // The case before may have left the app throwing on every frame.
      !error.beforeRestart &&
      !isIgnored(error),
  );
}
