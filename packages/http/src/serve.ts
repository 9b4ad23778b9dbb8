import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, ThumbwrightError } from '@thumbwright/core';
import express, { type ErrorRequestHandler, type RequestHandler, type Router } from 'express';
import { checkOrigin, checkToken, isLoopback } from './guard.ts';
import { answerFor, HttpError } from './http-error.ts';
import type { Grant, Tokens } from './tokens.ts';

export interface Mount {
  /** Routes behind the Host and Origin checks. */
  open?: Router;
  /** Routes behind the token check as well. */
  guarded?: Router;
}

export interface WebOptions {
  host: string;
  port: number;
  tokens: Tokens;
  /** The names by which clients know this machine. */
  allowHosts?: readonly string[];
  mounts: readonly Mount[];
  log: (level: 'info' | 'error', message: string, fields?: object) => void;
  onAnswer?: (status: number) => void;
}

export interface Web {
  url: string;
  server: Server;
  /** Every check, for a request that no route sees, such as an upgrade. Throws HttpError. */
  admit(request: IncomingMessage, token?: string): Grant;
  close(): Promise<void>;
}

export async function serveWeb(options: WebOptions): Promise<Web> {
  const { host, port, tokens, allowHosts = [], mounts } = options;
  const local = isLoopback(host);
  if (!tokens.required && (!local || allowHosts.some((name) => !isLoopback(name)))) {
    const cause = `other machines could reach ${local ? allowHosts.join(', ') : host}, and no token is set`;
    throw new ThumbwrightError('BAD_CONFIG', cause, 'Give --token or --tokens.');
  }
  const names = [...allowHosts, ...(local ? [] : [host])].map((name) => name.toLowerCase());
  const allowed = { names, anyAddress: !local };

  const app = express().disable('x-powered-by');
  app.use(logRequests(options), (request, response, next) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    checkOrigin(request, allowed);
    next();
  });
  for (const { open } of mounts) if (open) app.use(open);
  app.use((request, response, next) => {
    // A client that was refused looks here for OAuth, and should hear that there is none.
    if (request.path.startsWith('/.well-known/')) throw new HttpError(404, 'Use a bearer token.');
    response.locals.grant = checkToken(request, tokens);
    next();
  });
  for (const { guarded } of mounts) if (guarded) app.use(guarded);
  app.use(() => {
    throw new HttpError(404, 'There is nothing at this path.');
  });
  app.use(answerErrors(options));

  const server = app.listen(port, host);
  await once(server, 'listening').catch((error: unknown) => {
    const cause = `cannot listen on ${host} port ${port}: ${messageOf(error)}`;
    throw new ThumbwrightError('BAD_CONFIG', cause, 'Choose another --port or --host.');
  });
  // The keep-alive time is longer than that of clients and proxies, or they would send on one that is closing.
  server.keepAliveTimeout = 65_000;
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound}`,
    server,
    admit(request, token) {
      checkOrigin(request, allowed);
      return checkToken(request, tokens, token);
    },
    close: () =>
      new Promise((closed) => {
        server.close(() => closed()).closeAllConnections();
      }),
  };
}

/** The request log has no header, query or body, and of the path only its first part: the rest may be secret. */
function logRequests({ log, onAnswer }: WebOptions): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const path = /^\/[\w.-]{0,30}/.exec(request.path)?.[0];
    response.once('close', () => {
      const { statusCode: status } = response;
      const who = (response.locals as { grant?: Grant }).grant?.name;
      const ms = Math.round(performance.now() - started);
      log('info', 'request', { method: request.method, path, status, ms, who });
      onAnswer?.(status);
    });
    next();
  };
}

function answerErrors({ log }: WebOptions): ErrorRequestHandler {
  return (error: unknown, _request, response, _next) => {
    const { status, code, message } = answerFor(error);
    if (status === 500) log('error', 'a request failed', { err: error });
    if (response.headersSent) return void response.destroy();
    if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
    if (status === 429 && !response.hasHeader('Retry-After')) response.setHeader('Retry-After', 5);
    response.status(status).json({ error: { code, message } });
  };
}
