import { quote, unsupported } from '@thumbwright/core';

export const BLANK = 'about:blank';

/** A page's app is its host. Its query is left out, as that often holds a token. */
export function appOf(address: string): { app: string; activity?: string } {
  const { protocol, host, pathname } = new URL(address);
  if (protocol === 'about:') return { app: protocol + pathname };
  const activity = pathname.slice(1, 200) || undefined;
  return { app: host || protocol, activity };
}

/** The address to open. Any other scheme could run code, or show files or the browser's settings. */
export function addressToOpen(given: string): string {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (url && (/^https?:$/.test(url.protocol) || url.href === BLANK)) return url.href;
  const shown = given.replace(/[^/]*@/, '').replace(/[?#].*/s, '');
  const cause = `a browser opens web addresses, and ${quote(shown, 80)} is not one`;
  const hint = 'Give one that starts with http:// or https://; serve local files over HTTP.';
  throw unsupported(cause, hint);
}
