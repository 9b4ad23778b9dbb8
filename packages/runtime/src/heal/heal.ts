import { asError, hasCode } from '@thumbwright/core';
import { Attempt } from './attempt.ts';
import { hideKeyboard, nearText, scroll } from './free.ts';
import { intentOf } from './intent.ts';
import { askModel } from './model.ts';
import type { Broken, Outcome, Workbench } from './types.ts';

/** Tries the free repairs, then a model. Undefined, with nothing touched, for a failure that must stand. */
export async function heal(broken: Broken, bench: Workbench): Promise<Outcome | undefined> {
  const intent = intentOf(broken);
  if (!intent) return undefined;
  // A swipe has other targets, and it was one of those that failed.
  const found = await bench.look(intent.targets[0]);
  if (broken.tool === 'swipe' && found.some(({ point }) => point)) return undefined;

  const attempt = new Attempt(broken, intent, bench, await bench.look());
  // What is there but covered needs uncovering, and no stand-in.
  if (broken.error.code === 'COVERED') intent.names = [];
  try {
    const free =
      (await attempt.asWritten()) ??
      (await nearText(attempt)) ??
      (await hideKeyboard(attempt)) ??
      (await scroll(attempt));
    if (free) return free;
    if (!bench.ask) return attempt.unhealed('no free repair fits, and no vision provider is set');
    return await askModel(attempt, bench.ask);
  } catch (thrown) {
    if (hasCode(thrown, 'CANCELLED')) throw thrown;
    const { code, message } = asError(thrown);
    return attempt.unhealed(`stopped by ${code}: ${message}`);
  }
}
