import { quote, ThumbwrightError, type KeySource } from '@thumbwright/core';
import { similarNames } from '../similar-names.ts';
import { KEY_NAMES } from './table.ts';

/** Each key, then what else people call it. */
const ALIASES: Record<string, string> = {
  CTRL_LEFT: 'CTRL CONTROL',
  ALT_LEFT: 'ALT OPTION',
  SHIFT_LEFT: 'SHIFT',
  META_LEFT: 'META CMD COMMAND WIN SUPER',
  FUNCTION: 'FN',
  ESCAPE: 'ESC',
  DEL: 'BACKSPACE',
  FORWARD_DEL: 'FORWARDDELETE',
  ENTER: 'RETURN',
  APP_SWITCH: 'RECENTS RECENT OVERVIEW',
  DPAD_UP: 'UP ARROWUP',
  DPAD_DOWN: 'DOWN ARROWDOWN',
  DPAD_LEFT: 'LEFT ARROWLEFT',
  DPAD_RIGHT: 'RIGHT ARROWRIGHT',
  DPAD_CENTER: 'CENTER OK SELECT',
  MOVE_END: 'END',
  PAGE_UP: 'PGUP',
  PAGE_DOWN: 'PGDN',
  WAKEUP: 'WAKE',
  MEDIA_PLAY: 'PLAY',
  MEDIA_PAUSE: 'PAUSE',
  MEDIA_PLAY_PAUSE: 'PLAYPAUSE',
  SPACE: 'SPACEBAR',
  COMMA: ',',
  PERIOD: '.',
  MINUS: '-',
  PLUS: '+',
  EQUALS: '=',
  SLASH: '/',
  BACKSLASH: '\\',
  SEMICOLON: ';',
  APOSTROPHE: "'",
  GRAVE: '`',
  LEFT_BRACKET: '[',
  RIGHT_BRACKET: ']',
  STAR: '*',
  POUND: '#',
  AT: '@',
  BUTTON_L1: 'L1 LB',
  BUTTON_R1: 'R1 RB',
  BUTTON_L2: 'L2 LT',
  BUTTON_R2: 'R2 RT',
  BUTTON_THUMBL: 'L3',
  BUTTON_THUMBR: 'R3',
};

/** "volume up", "VolumeUp" and "VOLUME_UP" are one name. */
function fold(name: string): string {
  return name.length > 1 ? name.toUpperCase().replace(/[\s_-]/g, '') : name.toUpperCase();
}

const BY_NAME = new Map(KEY_NAMES.slice(1).map((name) => [fold(name), name]));
const BY_ALIAS = new Map(
  Object.entries(ALIASES).flatMap(([name, aliases]) =>
    aliases.split(' ').map((alias) => [alias, name] as const),
  ),
);

/** Android's names, without `KEYCODE_`, for keys that are pressed together. */
export function resolveKeys(keys: readonly string[], source: KeySource): string[] {
  return keys.map((key) => {
    const name = lookUp(key.trim(), source, keys.length > 1);
    if (name === undefined) throw unknownKey(key);
    return name;
  });
}

function lookUp(key: string, source: KeySource, combined: boolean): string | undefined {
  if (/^\d+$/.test(key)) {
    if (combined && key.length === 1) return key;
    return Number(key) > 0 ? KEY_NAMES[Number(key)] : undefined;
  }
  const folded = fold(key);
  if (folded.startsWith('KEYCODE')) {
    const bare = folded.slice('KEYCODE'.length);
    return BY_NAME.get(bare) ?? BY_ALIAS.get(bare);
  }
  const button = source === 'gamepad' ? BY_NAME.get(`BUTTON${folded}`) : undefined;
  return button ?? BY_NAME.get(folded) ?? BY_ALIAS.get(folded);
}

function unknownKey(key: string): ThumbwrightError {
  const fail = (fault: string, hint: string): ThumbwrightError =>
    new ThumbwrightError('UNKNOWN_KEY', `${quote(key, 40)} ${fault}`, hint);
  if (/^(KEYCODE)?DELETE$/.test(fold(key))) {
    const hint = 'Use BACKSPACE to delete before the cursor, or FORWARD_DEL to delete after it.';
    return fail('could mean two keys', hint);
  }
  if (/^\d+$/.test(key.trim())) {
    const hint = `Codes run from 1 to ${KEY_NAMES.length - 1}; a digit is written KEYCODE_0.`;
    return fail('is not a key code', hint);
  }
  const near = similarNames(key.slice(0, 60).replace(/^keycode_/i, ''), KEY_NAMES.slice(1));
  return fail(
    'is not a key',
    near.length > 0
      ? `Try ${near.join(', ')}.`
      : 'Give a name from android.view.KeyEvent, such as BACK, ENTER or DPAD_UP.',
  );
}
