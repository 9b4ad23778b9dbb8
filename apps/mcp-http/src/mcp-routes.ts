import { grantOf, HttpError } from '@thumbwright/http';
import { openingClient } from '@thumbwright/mcp/http';
import express, { Router, type Request, type Response } from 'express';
import type { Clients } from './clients.ts';

const MAX_BODY = '4mb';

export function mcpRoutes(clients: Clients): Router {
  async function open(request: Request, response: Response): Promise<void> {
    const program = openingClient(request.body);
    if (program === undefined) {
      throw new HttpError(400, 'Send initialize first, and then its Mcp-Session-Id each time.');
    }
    const client = clients.open(grantOf(response), program, originOf(request));
    client.presence.add(response);
    await (await client.mcp).handle(request, response, request.body);
    if (response.statusCode !== 200) await clients.end(client);
  }

  // Whatever type a body claims, it is read here, under the limit. The transport checks the type.
  const json = express.json({ limit: MAX_BODY, type: () => true });
  return Router().all('/mcp', json, async (request, response) => {
    const id = request.get('Mcp-Session-Id');
    if (id === undefined) return open(request, response);
    const { presence, mcp } = clients.get(id, grantOf(response));
    presence.add(response, request.method === 'GET');
    await (await mcp).handle(request, response, request.body);
  });
}

/** The rig's address by the request's headers. They can be trusted, as only their sender is told it. */
function originOf(request: Request): string {
  return `${request.get('X-Forwarded-Proto') === 'https' ? 'https' : 'http'}://${request.get('Host')}`;
}
