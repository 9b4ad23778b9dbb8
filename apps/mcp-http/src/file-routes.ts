import { basename } from 'node:path';
import { grantOf, HttpError } from '@thumbwright/http';
import { Router, type Response } from 'express';
import type { Client, Clients } from './clients.ts';

/** Uploads and downloads, for clients that share no disk with the rig. */
export function fileRoutes(clients: Clients): Router {
  function clientOf(id: string, response: Response): Client {
    const client = clients.get(id, grantOf(response));
    client.presence.add(response);
    return client;
  }

  const routes = Router();
  routes.put('/sessions/:id/files/*path', async (request, response) => {
    const { uploads } = clientOf(request.params.id, response);
    const name = request.params.path.join('/');
    response.status(201).json({ name, bytes: await uploads.put(name, request) });
  });
  routes.get('/sessions/:id/files/*path', async ({ params }, response) => {
    const { uploads } = clientOf(params.id, response);
    send(await uploads.root.readable(params.path.join('/')), response);
  });
  routes.get('/sessions/:id/artifacts', async ({ params }, response) => {
    const artifacts = await clientOf(params.id, response).session.artifacts.list();
    response.json(artifacts.map(({ name, size }) => ({ name, bytes: size })));
  });
  routes.get('/sessions/:id/artifacts/:name', async ({ params }, response) => {
    const artifacts = await clientOf(params.id, response).session.artifacts.list();
    const artifact = artifacts.find(({ name }) => name === params.name);
    if (!artifact) throw new HttpError(404, 'This session has no such artifact.');
    send(artifact.path, response);
  });
  return routes;
}

/** A file is always sent as a download: as a page, it would run with the console's origin. */
function send(path: string, response: Response): void {
  response.set({ 'Content-Security-Policy': 'sandbox', 'Cache-Control': 'no-store' });
  // Express refuses paths with a dot folder unless told, and the home folder is usually one.
  response.download(path, basename(path), { dotfiles: 'allow' });
}
