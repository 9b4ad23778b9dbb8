// The pages and the suite that the browser drivers are tried on.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';

export const WEB_SUITE = fileURLToPath(new URL('../test/web/suite', import.meta.url));

export async function servePages(): Promise<{ url: string; close: () => void }> {
  const server = createServer((request, response) => {
    const name = /^\/(\w+\.html)/.exec(request.url ?? '')?.[1] ?? 'index.html';
    readFile(new URL(`../test/web/${name}`, import.meta.url)).then(
      (page) => response.writeHead(200, { 'content-type': 'text/html' }).end(page),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, close: () => server.close().closeAllConnections() };
}
