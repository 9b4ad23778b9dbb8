import { Console } from 'node:console';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Dispatcher } from '@thumbwright/runtime';
import { createServer, type ServerOptions } from './server.ts';

/** Serves one client on stdin and stdout. Resolves when the client has gone. */
export async function serveStdio(dispatcher: Dispatcher, options: ServerOptions): Promise<void> {
  // A stray console.log, in a custom vision provider say, would corrupt the protocol.
  globalThis.console = new Console(process.stderr);
  const server = createServer(dispatcher, options);
  const gone = new Promise<void>((resolve) => {
    server.onclose = resolve;
    process.stdin.once('end', resolve).once('close', resolve);
  });
  await server.connect(new StdioServerTransport());
  await gone;
}
