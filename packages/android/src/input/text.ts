import { quote, ThumbwrightError } from '@thumbwright/core';

// Each character is a round trip to the app, so short calls keep deadlines and cancelling prompt.
const CHUNK = 100;
// Longer text may wrap even in a narrow field.
const SURELY_ONE_LINE = 12;

/** One character outside Android's virtual key map makes `input text` type nothing at all. */
export function checkText(text: string): void {
  // InputShellCommand.sendText: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/input/InputShellCommand.java;l=392
  const character = /[^\x20-\x7e\n\t]/u.exec(text)?.[0];
  if (character === undefined) return;
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  throw new ThumbwrightError(
    'UNTYPEABLE_TEXT',
    `plain adb cannot type ${quote(character)} (U+${code})`,
    'Use printable ASCII, newlines and tabs. Other text needs the on-device agent: doctor says why it is not in use.',
    { delivery: 'not_sent' },
  );
}

/** The arguments of each `input` call that typing takes. */
export function typingArgs(text: string): string[][] {
  // `input text` turns %s into a space and has no escape for it, so a call ends between the two.
  // InputShellCommand.sendText: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/input/InputShellCommand.java;l=374
  return text.split(/([\n\t])|(?<=%)(?=s)/).flatMap((piece: string | undefined) => {
    if (!piece) return [];
    if (piece === '\n') return [['keyevent', 'KEYCODE_ENTER']];
    if (piece === '\t') return [['keyevent', 'KEYCODE_TAB']];
    // Spaces travel as %s, since some vendors' wrapper scripts split their arguments again.
    return inChunks(piece.split('')).map((chunk) => ['text', chunk.join('').replaceAll(' ', '%s')]);
  });
}

/** The arguments of each `input` call that empties a field holding `current`. */
export function erasingArgs(current: string): string[][] {
  // No spare key is sent: in a row of code boxes or chips, an extra DEL erases the neighbour.
  const count = Array.from(current).length;
  if (count === 0) return [];
  // MOVE_END stops at the end of the line on screen, which may leave text after the cursor.
  // ArrowKeyMovementMethod.lineEnd: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/text/method/ArrowKeyMovementMethod.java;l=209
  const oneLine = count <= SURELY_ONE_LINE && /^[\x20-\x7e]*$/.test(current);
  const keys = [
    'KEYCODE_MOVE_END',
    ...Array<string>(count).fill('KEYCODE_DEL'),
    ...Array<string>(oneLine ? 0 : count).fill('KEYCODE_FORWARD_DEL'),
  ];
  return inChunks(keys).map((chunk) => ['keyevent', ...chunk]);
}

function inChunks(items: string[]): string[][] {
  return Array.from({ length: Math.ceil(items.length / CHUNK) }, (_, index) =>
    items.slice(index * CHUNK, (index + 1) * CHUNK),
  );
}
