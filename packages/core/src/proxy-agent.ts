// Connects through a proxy. It is loaded only when one is set, since undici is slow to load.
import { unescape } from 'node:querystring';
import { Agent, Pool, ProxyAgent, type Dispatcher } from 'undici';
import { messageOf, ThumbwrightError } from './errors.ts';

/** Shorter than the deadline of any caller, so that a silent proxy is named as the cause. */
const TUNNEL_MS = 15_000;

export interface Proxy {
  variable: string;
  /** It may hold a password, so no error quotes it. */
  address: string;
}

/** Asks `proxyFor` about each origin, and so about each step of a redirect. */
export function routingAgent(proxyFor: (origin: URL) => Proxy | undefined): Dispatcher {
  return new Agent({
    factory(origin, options) {
      const proxy = proxyFor(new URL(origin));
      return proxy ? agentThrough(proxy, new URL(origin).host) : new Pool(origin, options);
    },
  });
}

function agentThrough(proxy: Proxy, target: string): Dispatcher {
  const { origin, host, username, password } = urlOf(proxy);
  const failure = (fault: string, check = 'the proxy'): ThumbwrightError =>
    new ThumbwrightError(
      'CONNECT_FAILED',
      `the proxy ${host} ${fault}`,
      `Check ${check} in ${proxy.variable}, or add the host to NO_PROXY.`,
    );

  /** Only the request for a tunnel goes through this, so each of its failures is the proxy's. */
  class Tunnels extends Pool {
    override async connect(options: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
      const tunnel = await super.connect(options).catch((error: unknown) => {
        // A name with several addresses fails once for each.
        const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
        throw failure(`did not answer (${messageOf(first)})`);
      });
      if (tunnel.statusCode === 200) return tunnel;
      tunnel.socket.on('error', () => undefined).destroy();
      const check = tunnel.statusCode === 407 ? 'the user and password' : undefined;
      throw failure(`answered HTTP ${tunnel.statusCode} when asked for ${target}`, check);
    }
  }

  const login = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
  return new ProxyAgent({
    uri: origin,
    token: username || password ? `Basic ${login}` : undefined,
    clientFactory: (url, options) => new Tunnels(url, { ...options, headersTimeout: TUNNEL_MS }),
  });
}

function urlOf({ variable, address }: Proxy): URL {
  // curl takes `host:port` with no scheme.
  const text = address.includes('://') ? address : `http://${address}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // After a bare / ? or # in a password, the user and a part of it would be read as the host.
  if (url && /^https?:$/.test(url.protocol) && !/@/.test(url.pathname + url.search + url.hash))
    return url;
  throw new ThumbwrightError(
    'CONNECT_FAILED',
    `the proxy in ${variable} is not an http or https address`,
    'Write it like http://user:password@host:port, with any / ? or # in the password percent-encoded.',
  );
}
