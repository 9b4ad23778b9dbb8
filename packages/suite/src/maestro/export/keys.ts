import type { TraceStep } from '../../export/trace-step.ts';
import { KEYS } from '../commands/typing.ts';
import { allLiteral, command, type Wording, type Written } from './yaml.ts';

/** Maestro's names for keys, by Android's. Its Tab is the space bar in Maestro 2.8, so that is left out. */
const NAMES = new Map(
  Object.entries(KEYS).flatMap(([name, key]) => (name === 'Tab' ? [] : [[key, name] as const])),
);

export function keyCommands(step: TraceStep): Wording {
  const didNothing = step.summary?.includes('no keyboard is showing');
  return { commands: [keyCommand(step)], plain: didNothing ? [] : undefined };
}

/** Without a display, a key goes to the one that has the focus, so only a display that was given is kept. */
function keyCommand({ args, summary }: TraceStep): Written {
  const { key, action = 'press', source = 'keyboard', hold_ms: hold, display } = args;
  // Maestro's hideKeyboard presses Back even when no keyboard shows.
  if (summary === 'hid the keyboard' && display === undefined) return 'hideKeyboard';
  const name = NAMES.get(
    String(key)
      .trim()
      .toUpperCase()
      .replace(/^KEYCODE_/, ''),
  );
  if (name && action === 'press' && source === 'keyboard' && hold === undefined)
    return command('pressKey', { key: name, display }, 'key');
  const how = { action: args.action, source: args.source, hold, display };
  return command('sendKey', allLiteral({ key, ...how }), 'key');
}

export function gamepadCommand({ args }: TraceStep): Written {
  const { buttons, action, hold_ms: hold, display } = args;
  const sticks = {
    leftX: args.left_x,
    leftY: args.left_y,
    rightX: args.right_x,
    rightY: args.right_y,
  };
  const triggers = { leftTrigger: args.left_trigger, rightTrigger: args.right_trigger };
  return command('gamepad', { buttons, action, ...sticks, ...triggers, hold, display }, 'buttons');
}
