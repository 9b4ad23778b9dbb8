import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';
import type { State, Status } from './state.ts';

const THEME_KEY = 'thumbwright-theme';
const STATUS: Record<Status, [word: string, tone: string]> = {
  connecting: ['Connecting', ''],
  open: ['Connected', 'good'],
  lost: ['Disconnected', 'bad'],
  locked: ['Signed out', ''],
  refused: ['Signed out', ''],
};

export function Header({ state: { status, welcome, devices } }: { state: State }): JSX.Element {
  const [word, tone] = STATUS[status];
  const driven = status === 'open' ? (devices ?? []).filter(({ driver }) => driver === 'you') : [];
  return (
    <header class="top">
      <img src="icon.svg" alt="" width="26" height="26" />
      <h1>Thumbwright</h1>
      {welcome && <span class="tag mode">{welcome.mode === 'rig' ? 'Rig' : 'Mirror'}</span>}
      {driven.length > 0 && (
        <span class="tag warn driven">Driving {driven.map(({ id }) => id).join(', ')}</span>
      )}
      <span class="connection">
        <span class={`dot ${tone}`} />
        {word}
      </span>
      <ThemeButton />
    </header>
  );
}

/** The theme button. The page follows the system's theme until it is pressed. */
function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(localStorage.getItem(THEME_KEY));
  useLayoutEffect(() => {
    if (!theme) return;
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(THEME_KEY, theme);
  }, [theme]);
  const flip = (): void => {
    const dark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    setTheme(dark ? 'light' : 'dark');
  };
  const label = 'Switch between light and dark';
  return (
    <button class="quiet square" aria-label={label} title={label} onClick={flip}>
      <Icon name="theme" />
    </button>
  );
}
