import { SettingChanges, type Undone } from '@thumbwright/android/device';
import type { Context } from '@thumbwright/runtime';

/** A process that is told to end has five seconds in all. */
export const UNDO_TIMEOUT_MS = 3000;

const bySession = new WeakMap<Context['session'], SettingChanges>();

/** The settings that this session has changed, which go back when it gives up their device. */
export async function changesOf(context: Context): Promise<SettingChanges> {
  const { session } = context;
  const android = await context.android();
  const known = bySession.get(session);
  if (known) return known;
  const changes = new SettingChanges(android);
  bySession.set(session, changes);
  session.leased.onRelease(async (id) => {
    const outcomes = await changes.undoOn(id, UNDO_TIMEOUT_MS);
    for (const undone of outcomes) {
      const { device, error } = undone;
      session.trace.add({
        tool: 'restore',
        args: {},
        device,
        durationMs: 0,
        summary: undoneLine(undone),
      });
      // The session may have ended, so the failure goes to stderr and not to a reply.
      if (error) process.emitWarning(`${device}: ${undoneLine(undone)}`);
    }
    return outcomes.every(({ error }) => !error);
  });
  return changes;
}

export function undoneLine({ name, backTo, error }: Undone): string {
  return error
    ? `${name} was not put back to ${backTo}: ${error.message}`
    : `${name} is back to ${backTo}`;
}
