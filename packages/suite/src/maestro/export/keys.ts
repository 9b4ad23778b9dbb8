import type { TraceStep } from '../../export/trace-step.ts';
import { allLiteral, command, type Written } from './yaml.ts';

/** Maestro's names for the keys that it can press, by Android's. */
const NAMES = new Map([
  ['ENTER', 'Enter'],
  ['DEL', 'Backspace'],
  ['BACK', 'Back'],
  ['HOME', 'Home'],
  ['TAB', 'Tab'],
  ['ESCAPE', 'Escape'],
  ['POWER', 'Power'],
  ['VOLUME_UP', 'Volume Up'],
  ['VOLUME_DOWN', 'Volume Down'],
  ['MENU', 'Remote Menu'],
  ['DPAD_UP', 'Remote Dpad Up'],
  ['DPAD_DOWN', 'Remote Dpad Down'],
  ['DPAD_LEFT', 'Remote Dpad Left'],
  ['DPAD_RIGHT', 'Remote Dpad Right'],
  ['DPAD_CENTER', 'Remote Dpad Center'],
  ['MEDIA_PLAY_PAUSE', 'Remote Media Play Pause'],
  ['MEDIA_STOP', 'Remote Media Stop'],
  ['MEDIA_NEXT', 'Remote Media Next'],
  ['MEDIA_PREVIOUS', 'Remote Media Previous'],
  ['MEDIA_REWIND', 'Remote Media Rewind'],
  ['MEDIA_FAST_FORWARD', 'Remote Media Fast Forward'],
]);

/** Without a display, a key goes to the one that has the focus, so only a display that was given is kept. */
export function keyCommand({ args, summary }: TraceStep): Written {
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
