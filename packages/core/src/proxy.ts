// Which requests go through a proxy. The variables have no standard, so this takes the forms that people write.
import { BlockList, isIP } from 'node:net';
import type { Proxy } from './proxy-agent.ts';

type Environment = Readonly<Record<string, string | undefined>>;

/** Hosts on this machine as `URL` writes them, whatever form they were given in. */
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?|::ffff:7f[\da-f]{2}:[\da-f]+)$/;

const dispatchers = new Map<string, RequestInit['dispatcher']>();

/**
 * A `fetch` that follows HTTP_PROXY, HTTPS_PROXY and NO_PROXY, from `env` or else from the process.
 * When the proxy cannot be used, it rejects with CONNECT_FAILED, and nothing has been sent to the server.
 */
export function fetchWithProxy(env: Environment = {}): typeof fetch {
  return async (input, init) => {
    const [http, https] = ['http_proxy', 'https_proxy'].map((name) => setIn(env, name)[0]);
    if (!http && !https) return fetch(input, init);

    // Loading undici sets the global dispatcher if there is none. Using Headers makes Node set its own first.
    const headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : {}));
    const { proxyFailureIn, routingAgent } = await import('./proxy-agent.ts');
    // Every list counts, or a host added to NO_PROXY would be ignored where no_proxy is set.
    const exempt = setIn(env, 'no_proxy')
      .map(({ address }) => address)
      .join();
    const key = JSON.stringify([http, https, exempt]);
    if (!dispatchers.has(key)) {
      const agent: unknown = routingAgent((url) => {
        if (isDirect(url, exempt)) return undefined;
        return url.protocol === 'https:' ? (https ?? http) : http;
      });
      // Node's types describe its own copy of undici.
      dispatchers.set(key, agent as RequestInit['dispatcher']);
    }
    return fetch(input, { ...init, headers, dispatcher: dispatchers.get(key) }).catch(
      (error: unknown) => {
        throw proxyFailureIn(error, http) ?? error;
      },
    );
  };
}

/** The values that a variable has in either case, the one that wins first. */
function setIn(env: Environment, name: string): Proxy[] {
  return [env, process.env]
    .flatMap((each) =>
      [name, name.toUpperCase()].map((variable) => ({
        variable,
        address: each[variable]?.trim() ?? '',
      })),
    )
    .filter(({ address }) => address !== '');
}

export function isDirect(url: URL, noProxy = ''): boolean {
  const host = url.hostname.replace(/^\[|[\].]$/g, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const entries = noProxy
    .toLowerCase()
    .split(/[\s,;|]+/)
    .map((entry) => entry.replace(/^https?:\/\/([^/]*).*/, '$1'));
  return LOOPBACK.test(host) || entries.some((entry) => covers(entry, host, port));
}

/** An entry is `*`, a range of addresses, or an address or a domain with or without a port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, written = entry, ownPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const name = written.replace(/^\*?\.|^\[|[\].]$/g, '');
  if (ownPort !== port) return false;
  const version = isIP(host);
  // Windows and Java write a range as 192.168.*
  const [, start] = /^((?:\d+\.)+)\*(?:\.\*)*$/.exec(name) ?? [];
  if (start) return version === 4 && host.startsWith(start);
  if (version === 0) return host === name || host.endsWith(`.${name}`);

  const [family, size] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, network = name, bits = size] = /^(.+)\/(\d+)$/.exec(name) ?? [];
  if (isIP(network) !== version || Number(bits) > size) return false;
  const range = new BlockList();
  range.addSubnet(network, Number(bits), family);
  return range.check(host, family);
}
