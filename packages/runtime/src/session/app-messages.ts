// An app may repeat a password in a toast, an error or a crash, and only a process that knows it can mask it.
import type { DeviceEvent } from '@thumbwright/core';

interface Quoting {
  events?: DeviceEvent[];
  failures?: string[];
}

export const quotesApp = ({ events = [], failures }: Quoting): boolean =>
  events.length > 0 || failures !== undefined;

/** An exception keeps its class and its stack, which are the app's code and not its data. */
export function withoutAppMessages<S extends Quoting>(step: S): S {
  const events = step.events?.map((event) => {
    const [name] = (event.kind !== 'toast' && /^[\w.$]*(Exception|Error)\b/.exec(event.text)) || [];
    const text = `${name ? `${name} ` : ''}(its message is left out, as it could repeat a password)`;
    return { ...event, text };
  });
  return { ...step, events, failures: undefined };
}
