import { quote, ThumbwrightError } from '@thumbwright/core';

export interface Key {
  name: string;
  /** Android's key code. */
  code: number;
  /** The `key` of a DOM event. Absent for keys that only a phone has. */
  web?: string;
}

/** Android's name and then others, its code, and the web's name. */
const TABLE: [string, number, string?][] = [
  ['HOME', 3],
  ['BACK', 4],
  ['CALL', 5],
  ['ENDCALL', 6],
  ['DPAD_UP UP', 19, 'ArrowUp'],
  ['DPAD_DOWN DOWN', 20, 'ArrowDown'],
  ['DPAD_LEFT LEFT', 21, 'ArrowLeft'],
  ['DPAD_RIGHT RIGHT', 22, 'ArrowRight'],
  ['VOLUME_UP', 24],
  ['VOLUME_DOWN', 25],
  ['POWER', 26],
  ['CAMERA', 27],
  ['COMMA', 55, ','],
  ['PERIOD', 56, '.'],
  ['ALT_LEFT OPTION', 57, 'Alt'],
  ['SHIFT_LEFT', 59, 'Shift'],
  ['TAB', 61, 'Tab'],
  ['SPACE', 62, ' '],
  ['ENTER RETURN', 66, 'Enter'],
  ['DPAD_CENTER OK', 23, 'Enter'],
  ['DEL', 67, 'Backspace'],
  ['GRAVE', 68, '`'],
  ['MINUS', 69, '-'],
  ['EQUALS', 70, '='],
  ['LEFT_BRACKET', 71, '['],
  ['RIGHT_BRACKET', 72, ']'],
  ['BACKSLASH', 73, '\\'],
  ['SEMICOLON', 74, ';'],
  ['APOSTROPHE', 75, "'"],
  ['SLASH', 76, '/'],
  ['AT', 77, '@'],
  ['PLUS', 81, '+'],
  ['MENU', 82],
  ['SEARCH', 84],
  ['MEDIA_PLAY_PAUSE', 85],
  ['PAGE_UP', 92, 'PageUp'],
  ['PAGE_DOWN', 93, 'PageDown'],
  ['ESCAPE ESC', 111, 'Escape'],
  ['FORWARD_DEL', 112, 'Delete'],
  ['CTRL_LEFT CTRL', 113, 'Control'],
  ['META_LEFT CMD COMMAND', 117, 'Meta'],
  ['MOVE_HOME', 122, 'Home'],
  ['MOVE_END', 123, 'End'],
  ['INSERT', 124, 'Insert'],
  ['FORWARD', 125],
  ['APP_SWITCH RECENTS', 187],
  ['SLEEP', 223],
  ['WAKEUP', 224],
  ['REFRESH', 285],
];

const run = (names: string[], first: number): typeof TABLE =>
  names.map((name, at) => [name.toUpperCase(), first + at, name]);

const KEYS = [
  ...TABLE,
  ...run('0123456789'.split(''), 7),
  ...run('abcdefghijklmnopqrstuvwxyz'.split(''), 29),
  ...run(
    Array.from({ length: 12 }, (_, at) => `F${at + 1}`),
    131,
  ),
].map(([names, code, web]) => ({ names: names.split(' '), code, web }));

/** Finds a key by Android's name or code, or its web name. A number is a code, as on a phone. */
export function keyNamed(given: string): Key {
  const wanted = given
    .toUpperCase()
    .replace(/^KEYCODE_/, '')
    .replace(/(?<=\w)[ -]/g, '_');
  const number = /^\d{1,3}$/.test(given) ? Number(given) : undefined;
  const key =
    number === undefined
      ? (KEYS.find(({ names }) => names.includes(wanted)) ??
        KEYS.find(({ web }) => web?.toUpperCase() === wanted))
      : KEYS.find(({ code }) => code === number);
  if (key) return { name: key.names[0] ?? wanted, code: key.code, web: key.web };
  if (number !== undefined) return { name: given, code: number };
  const hint = "Use a name such as BACK, ENTER, TAB or DPAD_DOWN, or Android's number for the key.";
  throw new ThumbwrightError('UNKNOWN_KEY', `there is no key ${quote(given, 40)} here`, hint, {
    delivery: 'not_sent',
  });
}

/** WebDriver takes this part of the private use area for its special keys. */
const UNTYPEABLE = /[\ue000-\ue05d]|(?![\t\n])\p{Cc}|\p{Cs}/u;

export function checkTypeable(text: string): void {
  if (!UNTYPEABLE.test(text)) return;
  const cause = 'the text holds a control character, which would be taken for a key';
  throw new ThumbwrightError('UNTYPEABLE_TEXT', cause, 'Leave it out, or use press_key.');
}
