// Tells what keeps a flow from running in Maestro itself.
import { GESTURES } from '../commands/gestures.ts';
import { OWN_KEYS } from '../own-keys.ts';
import type { Written } from './yaml.ts';

const OWN_COMMANDS = new Set(GESTURES.map(({ name }) => name));
const OWN_ARGUMENTS = new Set<string>([...OWN_KEYS, 'display']);

/** The names of our own commands and keys that the commands use. */
export function additionsIn(commands: Written[]): string[] {
  const found = commands.flatMap((written) => {
    const [name = '', args] =
      typeof written === 'string' ? [written] : Object.entries(written).flat();
    return OWN_COMMANDS.has(String(name)) ? String(name) : ownKeysIn(args);
  });
  return [...new Set(found)];
}

function ownKeysIn(args: unknown): string[] {
  if (typeof args !== 'object' || args === null) return [];
  return Object.entries(args).flatMap(([key, value]) => {
    // The keys of a launch's arguments are the app's.
    if (value === undefined || key === 'arguments') return [];
    return OWN_ARGUMENTS.has(key) ? key : ownKeysIn(value);
  });
}
