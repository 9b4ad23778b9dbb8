import type { Input } from '@thumbwright/http';

// Tab is left to the browser, so that the screen never traps the focus.
const KEYS: Record<string, string> = {
  Escape: 'BACK',
  Enter: 'ENTER',
  Backspace: 'DEL',
  Delete: 'FORWARD_DEL',
  ArrowUp: 'DPAD_UP',
  ArrowDown: 'DPAD_DOWN',
  ArrowLeft: 'DPAD_LEFT',
  ArrowRight: 'DPAD_RIGHT',
  Home: 'MOVE_HOME',
  End: 'MOVE_END',
  PageUp: 'PAGE_UP',
  PageDown: 'PAGE_DOWN',
};
/** Select all, copy, cut and undo. Paste brings this machine's clipboard, and the rest are the browser's. */
const EDITING = /^[acxz]$/i;

/** Undefined for a key that stays with the browser. */
export function inputFor(event: KeyboardEvent): Input | undefined {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  // Windows reports AltGr, which types characters, as Ctrl with Alt.
  if ((ctrlKey && !altKey) || metaKey) {
    return EDITING.test(key) ? { type: 'key', key: `CTRL+${key.toUpperCase()}` } : undefined;
  }
  if (Array.from(key).length === 1) return { type: 'text', text: key };
  const name = KEYS[key];
  if (!name || altKey) return undefined;
  return { type: 'key', key: shiftKey && /^(DPAD|MOVE)_/.test(name) ? `SHIFT+${name}` : name };
}
