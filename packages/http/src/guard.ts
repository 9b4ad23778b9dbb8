import type { IncomingMessage } from 'node:http';
import type { RequestHandler, Response } from 'express';
import { HttpError } from './http-error.ts';
import type { Grant, Tokens } from './tokens.ts';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);
}

/**
 * A web page can make a browser call this machine, under the page's own origin or through a name
 * that it rebinds to here. Both are refused. An address in digits cannot be rebound.
 */
export function checkOrigin(
  { headers: { host = '', origin } }: IncomingMessage,
  allowed: { names: readonly string[]; anyAddress: boolean },
): void {
  const name = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?$/i.exec(host)?.[1]?.toLowerCase() ?? '';
  const isAddress = /^(\[.+\]|\d+(\.\d+){3})$/.test(name);
  if (!isLoopback(name) && !allowed.names.includes(name) && !(allowed.anyAddress && isAddress)) {
    throw new HttpError(
      403,
      'This Host is not allowed. The operator can add it with --allow-host.',
    );
  }
  if (origin === undefined) return;
  const from = URL.canParse(origin) ? new URL(origin) : undefined;
  // A proxy may put its own Host on a request, so the names that the operator gave count too.
  const named = from !== undefined && allowed.names.includes(from.hostname) && from.port === '';
  if (from?.host !== host.toLowerCase() && !named) {
    throw new HttpError(403, 'Requests from this Origin are not allowed.');
  }
}

export function checkToken(request: IncomingMessage, tokens: Tokens, token?: string): Grant {
  const bearer = /^Bearer +(\S+) *$/i.exec(request.headers.authorization ?? '')?.[1];
  const grant = tokens.grantFor(token ?? bearer);
  if (grant) return grant;
  throw new HttpError(401, 'The token is missing or wrong. Send it as Authorization: Bearer.');
}

/** The grant of the token that made this request. Only guarded routes have one. */
export function grantOf(response: Response): Grant {
  const { grant } = response.locals as { grant?: Grant };
  if (grant) return grant;
  throw new HttpError(401, 'This needs a token.');
}

export const operatorsOnly: RequestHandler = (_request, response, next) => {
  const { operator, anonymous } = grantOf(response);
  const where = anonymous ? " It is in the console's link, which the rig printed at start-up." : '';
  if (!operator) throw new HttpError(403, `This needs an operator's token.${where}`);
  next();
};
