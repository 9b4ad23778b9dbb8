import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { ConsoleServer, readTokens, serveWeb, Tokens } from '@thumbwright/http';
import type { Host } from '@thumbwright/runtime';
import type { Settings } from '@thumbwright/settings';
import { createAdmission } from './admission.ts';
import { approvalRoutes } from './approval-routes.ts';
import { Clients } from './clients.ts';
import { fileRoutes } from './file-routes.ts';
import { mcpRoutes } from './mcp-routes.ts';
import { metricsOf } from './metrics.ts';
import { sweepUploads } from './uploads.ts';

export interface Rig {
  url: string;
  /** The console's address with the operator's token, if the rig made that itself. */
  consoleLink?: string;
  close(): Promise<void>;
}

export async function serveRig(host: Host, version: string): Promise<Rig> {
  const { settings, log } = host;
  const tokens = await tokensOf(settings);
  const clients = new Clients(host, tokens.grants, version);
  const admission = createAdmission(settings.maxRequests, version);
  const metrics = metricsOf(host, clients);
  const manifest = createRequire(import.meta.url).resolve('@thumbwright/console/package.json');
  const viewers = new ConsoleServer(host, { page: join(dirname(manifest), 'dist'), mode: 'rig' });
  await sweepUploads(settings.home);
  const web = await serveWeb({
    host: settings.host,
    port: settings.port,
    allowHosts: settings.allowHosts,
    tokens,
    log,
    onAnswer: metrics.countAnswer,
    mounts: [
      admission,
      viewers.mount,
      { guarded: mcpRoutes(clients) },
      { guarded: fileRoutes(clients) },
      { guarded: approvalRoutes(host.policy) },
      { guarded: metrics.routes },
    ],
  });
  viewers.attach(web);
  return {
    url: web.url,
    consoleLink: tokens.generated && `${web.url}/#token=${tokens.generated}`,
    async close() {
      log('info', 'stopping');
      await admission.drain();
      await Promise.all([clients.close(), viewers.close()]);
      await host.close();
      await web.close();
    },
  };
}

async function tokensOf({ token, tokens: file }: Settings): Promise<Tokens> {
  return new Tokens([
    ...(token === undefined ? [] : [{ name: 'operator', operator: true, token }]),
    ...(file === undefined ? [] : readTokens(file)),
  ]);
}
