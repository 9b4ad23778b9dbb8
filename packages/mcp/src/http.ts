import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  CancelledNotificationSchema,
  isInitializeRequest,
} from '@modelcontextprotocol/sdk/types.js';
import type { Dispatcher } from '@thumbwright/runtime';
import { createServer, type ServerOptions } from './server.ts';

export interface HttpSession {
  /** Answers one request, whose JSON has been read into `body`. */
  handle(request: IncomingMessage, response: ServerResponse, body: unknown): Promise<void>;
  close(): Promise<void>;
}

export interface HttpSessionOptions extends ServerOptions {
  id: string;
  /** The client has ended the session. It is answered when this resolves. */
  onEnd: () => Promise<void>;
}

/** What the client calls itself, if this is the message that opens a session. */
export function openingClient(body: unknown): string | undefined {
  return isInitializeRequest(body) ? body.params.clientInfo.name : undefined;
}

/** Serves one client over Streamable HTTP. */
export async function serveHttp(
  dispatcher: Dispatcher,
  { id, onEnd, ...options }: HttpSessionOptions,
): Promise<HttpSession> {
  const server = createServer(dispatcher, options);
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: () => id,
    onsessionclosed: onEnd,
  });
  await server.connect(transport);
  return {
    async handle(request, response, body) {
      await transport.handleRequest(request, response, body);
      // A cancelled call gets no reply, so nothing else would close its stream.
      const cancelled = CancelledNotificationSchema.safeParse(body).data?.params.requestId;
      if (cancelled !== undefined) transport.closeSSEStream(cancelled);
    },
    close: () => server.close(),
  };
}
