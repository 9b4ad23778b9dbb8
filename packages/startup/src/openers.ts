import type { Settings } from '@thumbwright/settings';
import type { Opener } from '@thumbwright/tools';

/** The drivers that `start_session` can name besides Android. Each loads when it is first asked for. */
export function openersFor(_settings: Settings): Record<string, Opener> {
  return {};
}
