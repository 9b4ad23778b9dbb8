import { Changes, type Undone } from '@thumbwright/android';
import type { Context } from '../tool.ts';

/** A process that is told to end has five seconds in all. */
export const UNDO_TIMEOUT_MS = 3000;

const bySession = new WeakMap<Context['session'], Changes>();

/** The settings that this session has changed, which go back when it ends. */
export async function changesOf(context: Context): Promise<Changes> {
  const { session, atEnd } = context;
  const android = await context.android();
  const known = bySession.get(session);
  if (known) return known;
  const changes = new Changes(android);
  bySession.set(session, changes);
  atEnd(async () => {
    for (const undone of await changes.undoAll(UNDO_TIMEOUT_MS)) {
      const { device, error } = undone;
      session.trace.add({
        tool: 'restore',
        args: {},
        device,
        durationMs: 0,
        summary: undoneLine(undone),
      });
      // No reply is left to say it in.
      if (error) process.emitWarning(`${device}: ${undoneLine(undone)}`);
    }
  });
  return changes;
}

export function undoneLine({ name, backTo, error }: Undone): string {
  return error
    ? `${name} was not put back to ${backTo}: ${error.message}`
    : `${name} is back to ${backTo}`;
}
