const KEY = 'thumbwright-token';
const ASK_MS = 10_000;

/** A link carries its token in the fragment, which no request holds. It then leaves the address bar. */
export function findToken(): string | undefined {
  const linked = new URLSearchParams(location.hash.slice(1)).get('token');
  if (linked) {
    keepToken(linked);
    history.replaceState(null, '', location.pathname + location.search);
  }
  return sessionStorage.getItem(KEY) ?? undefined;
}

/** The token is stored for this tab alone. A cookie would also go to every other port of the host. */
export function keepToken(token: string): void {
  sessionStorage.setItem(KEY, token);
}

export async function askAccess(
  token: string | undefined,
): Promise<'granted' | 'locked' | 'refused' | 'lost'> {
  // No header could carry it, so it is no token.
  if (token && !/^[!-~]+$/.test(token)) return 'refused';
  const response = await fetch('console/access', {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(ASK_MS),
  }).catch(() => undefined);
  if (response?.ok) return 'granted';
  if (response?.status !== 401 && response?.status !== 403) return 'lost';
  return token ? 'refused' : 'locked';
}

/** The token as a WebSocket protocol, the one header that a page can set. It takes few characters, hence the hex. */
export function protocolsFor(token: string | undefined, tab: string | undefined): string[] {
  const hex = Array.from(token ?? '', (letter) => letter.charCodeAt(0).toString(16)).join('');
  return ['thumbwright', ...(hex ? [`token.${hex}`] : []), ...(tab ? [`tab.${tab}`] : [])];
}
