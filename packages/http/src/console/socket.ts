import { STATUS_CODES, type IncomingMessage } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { HttpError } from '../http-error.ts';
import type { Web } from '../serve.ts';
import type { Grant } from '../tokens.ts';

const PATH = '/console/socket';
const PROTOCOL = 'thumbwright';
const MAX_MESSAGE = 256 * 1024;
const MAX_VIEWERS = 50;

/** Holds each upgrade to the checks that a request gets, and lets in operators alone. */
export function acceptSockets(
  web: Web,
  onOpen: (socket: WebSocket, grant: Grant, tab?: string) => void,
): void {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE,
    handleProtocols: (offered) => offered.has(PROTOCOL) && PROTOCOL,
  });
  const admit = (request: IncomingMessage): Grant => {
    const grant = web.admit(request, offeredToken(request));
    if (request.url !== PATH) throw new HttpError(404, 'There is no socket at this path.');
    if (!grant.operator) throw new HttpError(403, "This needs an operator's token.");
    if (sockets.clients.size >= MAX_VIEWERS) throw new HttpError(429, 'Too many tabs are open.');
    return grant;
  };
  web.server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    try {
      const grant = admit(request);
      sockets.handleUpgrade(request, stream, head, (socket) => {
        socket.on('error', () => socket.terminate());
        onOpen(socket, grant, offered(request, 'tab'));
      });
    } catch (error) {
      const { status, message } = error instanceof HttpError ? error : { status: 500, message: '' };
      const headers = `Connection: close\r\nContent-Length: ${Buffer.byteLength(message)}`;
      const answer = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${message}`;
      stream.end(answer, () => stream.destroy());
    }
  });
}

/** A page can set no header on a socket but its protocols, and a query would end up in logs. */
function offered({ headers }: IncomingMessage, name: 'token' | 'tab'): string | undefined {
  return new RegExp(`\\b${name}\\.([\\da-f]+)`).exec(headers['sec-websocket-protocol'] ?? '')?.[1];
}

function offeredToken(request: IncomingMessage): string | undefined {
  const hex = offered(request, 'token');
  return hex && Buffer.from(hex, 'hex').toString();
}
