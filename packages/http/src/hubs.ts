import { quote, ThumbwrightError } from '@thumbwright/core';

export function parseHubs(urls: readonly string[]): URL[] {
  return urls.map((url) => {
    if (URL.canParse(url) && /^(http|ws)s?:$/.test(new URL(url).protocol)) return new URL(url);
    const hint = 'Write --allow-hub as http://host:port or with a path after that.';
    throw new ThumbwrightError('BAD_CONFIG', 'an allowed hub is not a web address', hint);
  });
}

/** A rig can reach what its clients cannot, so it goes only where its operator allows. */
export function checkHub(url: string | undefined, allowed: readonly URL[]): void {
  const given = url !== undefined && URL.canParse(url) ? new URL(url) : undefined;
  const folder = ({ pathname }: URL): string => pathname.replace(/\/?$/, '/');
  const within = (hub: URL): boolean =>
    given?.origin === hub.origin && folder(given).startsWith(folder(hub));
  // Some servers decode an escaped slash, and would then leave the path.
  if (allowed.some(within) && !/%2f|%5c/i.test(given?.pathname ?? '')) return;
  const known = allowed.map((hub) => quote(hub.origin + hub.pathname)).join(', ');
  const hint = known ? `Give a url under ${known}.` : 'Ask the operator to set --allow-hub.';
  throw new ThumbwrightError('POLICY_DENIED', 'this rig does not open that url', hint);
}
