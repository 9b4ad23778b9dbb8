import { fetchWithProxy, quote } from '@thumbwright/core';
import { denied } from '@thumbwright/policy';
import type { Context } from '@thumbwright/runtime';
import type { HostAccess } from '@thumbwright/suite';

/** A variable with this prefix was set for suites. Exported suites read their passwords from these. */
const FOR_SUITES = 'SUITE_*';

/** Says what a suite may reach. */
export type HostOf = (context: Context) => HostAccess | Promise<HostAccess>;

/** `allowed` is a URL to start with, or a host with or without a port. */
function reaches(allowed: string, url: URL): boolean {
  if (!allowed.includes('://')) return [url.hostname, url.host].includes(allowed.toLowerCase());
  if (!URL.canParse(allowed)) return false;
  const { origin, pathname } = new URL(allowed);
  return origin === url.origin && `${url.pathname}/`.startsWith(pathname.replace(/\/?$/, '/'));
}

/** A model may have written the suite, so it reaches only what the operator has allowed. */
export function confinedHost({ hostRoot, reach, settings }: Context): HostAccess {
  // A shared server's SUITE_ variables are not for its clients.
  const names =
    settings.sessionUrl === undefined ? [FOR_SUITES, ...reach.variables] : reach.variables;
  return {
    locate: (path) => hostRoot.locate(path),
    writable: (path) => hostRoot.writable(path),
    fetch: fetchWithProxy(reach.env),
    variable(name) {
      const fits = (each: string): boolean =>
        each.endsWith('*') ? name.startsWith(each.slice(0, -1)) : name === each;
      if (names.some(fits)) return reach.env[name];
      const hint = `Ask the operator for --allow-env. Allowed now: ${names.join(', ') || 'none'}.`;
      throw denied(`a suite may not read the variable ${quote(name, 60)}`, hint);
    },
    checkUrl(url) {
      if (reach.apis.some((allowed) => reaches(allowed, url))) return;
      throw denied(`a suite may not call ${url.origin}`, 'Ask the operator for --allow-api.');
    },
    checkScript() {
      if (reach.scripts) return;
      throw denied('a suite may not run scripts', 'Ask the operator for --allow-scripts.');
    },
  };
}
