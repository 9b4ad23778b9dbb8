// Connects through a proxy. It is loaded only when one is set, since undici is slow to load.
import { unescape } from 'node:querystring';
import { Agent, buildConnector, Pool, ProxyAgent, type Dispatcher } from 'undici';
import { hasCode, messageOf, ThumbwrightError } from './errors.ts';

/** Shorter than the deadline of any caller, so that a silent proxy is named as the cause. */
const TUNNEL_MS = 15_000;
const LOGIN = 'the user and password';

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
      return proxy ? agentThrough(proxy, new URL(origin)) : new Pool(origin, options);
    },
  });
}

/** The proxy's failure that made `fetch` reject, if one did. `plain` is the proxy for plain HTTP. */
export function proxyFailureIn(error: unknown, plain?: Proxy): ThumbwrightError | undefined {
  const cause = error instanceof Error ? error.cause : undefined;
  if (hasCode(cause, 'CONNECT_FAILED')) return cause;
  // undici has only these words for a forwarded request whose login was refused.
  const refused = plain && messageOf(cause) === 'Proxy Authentication Required (407)';
  return refused ? failure(plain, 'answered HTTP 407', LOGIN) : undefined;
}

function agentThrough(proxy: Proxy, target: URL): Dispatcher {
  const { origin, protocol, username, password } = urlOf(proxy);
  const login = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
  const shared = { uri: origin, token: username || password ? `Basic ${login}` : undefined };

  // Plain HTTP is forwarded, as curl does it, since many proxies tunnel only to port 443.
  // undici can do that only with a proxy that itself speaks plain HTTP.
  if (target.protocol === 'http:' && protocol === 'http:') {
    const connector = buildConnector({});
    const connect: buildConnector.connector = (options, done) =>
      connector(options, (...result) =>
        result[0] ? done(unreachable(proxy, result[0]), null) : done(...result),
      );
    const factory = (): Pool => new Pool(origin, { connect });
    return new ProxyAgent({ ...shared, proxyTunnel: false, factory });
  }

  /** Only the request for a tunnel goes through this, so each of its failures is the proxy's. */
  class Tunnels extends Pool {
    override async connect(options: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
      const tunnel = await super.connect(options).catch((error: unknown) => {
        throw unreachable(proxy, error);
      });
      const { statusCode, socket } = tunnel;
      if (statusCode === 200) return tunnel;
      socket.on('error', () => undefined).destroy();
      const fault = `answered HTTP ${statusCode} when asked for ${target.host}`;
      throw failure(proxy, fault, statusCode === 407 ? LOGIN : undefined);
    }
  }
  return new ProxyAgent({
    ...shared,
    clientFactory: (url, options) => new Tunnels(url, { ...options, headersTimeout: TUNNEL_MS }),
  });
}

function failure(proxy: Proxy, fault: string, check = 'the proxy'): ThumbwrightError {
  return new ThumbwrightError(
    'CONNECT_FAILED',
    `the proxy ${urlOf(proxy).host} ${fault}`,
    `Check ${check} in ${proxy.variable}, or add the host to NO_PROXY.`,
  );
}

function unreachable(proxy: Proxy, error: unknown): ThumbwrightError {
  // A name with several addresses fails once for each.
  const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
  return failure(proxy, `did not answer (${messageOf(first)})`);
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
    'Write it like http://user:password@host:port, with any / ? or # in the password percent-encoded, or add the host to NO_PROXY.',
  );
}
