import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { HttpError, type Grant } from '@thumbwright/http';
import { serveHttp, type HttpSession } from '@thumbwright/mcp/http';
import { ClipboardOwners, Dispatcher, type Host, type Session } from '@thumbwright/runtime';
import { allowanceOf, type Allowance } from './allowance.ts';
import { Presence } from './presence.ts';
import { Uploads } from './uploads.ts';

/** One MCP session. */
export interface Client {
  id: string;
  grant: Grant;
  session: Session;
  mcp: Promise<HttpSession>;
  uploads: Uploads;
  presence: Presence;
}

/** The MCP sessions of a rig, from `initialize` to their end. */
export class Clients {
  readonly #host: Host;
  readonly #version: string;
  readonly #allowances: Map<Grant, Allowance>;
  readonly #open = new Map<string, Client>();
  readonly #ending = new Set<Promise<void>>();
  #count = 0;

  constructor(host: Host, grants: readonly Grant[], version: string) {
    this.#host = host;
    this.#version = version;
    const clipboards = new ClipboardOwners(join(host.settings.home, 'clipboard-owners'));
    this.#allowances = new Map(
      grants.map((grant) => [grant, allowanceOf(grant, host, clipboards)]),
    );
  }

  get size(): number {
    return this.#open.size;
  }

  /** Another token's session is as unknown as one that never was. */
  get(id: string, grant: Grant): Client {
    const client = this.#open.get(id);
    if (client?.grant === grant) return client;
    throw new HttpError(404, 'This session is unknown or has ended. Initialize a new one.');
  }

  /** `origin` is the rig's address as this client knows it. */
  open(grant: Grant, program: string, origin: string): Client {
    const host = this.#host;
    const { home, maxSessions, maxUploadMb, sessionIdleMs, structured } = host.settings;
    const allowance = this.#allowances.get(grant)?.();
    if (!allowance) throw new HttpError(401, 'The token is not known.');
    if ([...this.#open.values()].filter((each) => each.grant === grant).length >= maxSessions) {
      throw new HttpError(429, `This token has ${maxSessions} sessions open. End one, or wait.`);
    }
    const id = randomUUID();
    const uploads = new Uploads(home, maxUploadMb);
    const { catalogue, ...granted } = allowance;
    const session = host.open({
      ...granted,
      name: `${grant.name} #${++this.#count} (${program.replace(/[^\w .@/-]/g, '').slice(0, 40)})`,
      policy: { ...allowance.policy, hostRoot: uploads.root },
      settings: {
        templates: uploads.folder,
        baselines: join(uploads.folder, 'baselines'),
        sessionUrl: `${origin}/sessions/${id}/`,
      },
    });
    const presence = new Presence({
      idleMs: sessionIdleMs,
      onIdle: () => void this.end(client),
      onGone: () => void host.leases.end(session.leased, 'idle'),
    });
    const mcp = serveHttp(new Dispatcher(session, catalogue), {
      id,
      version: this.#version,
      structured,
      mayApprove: grant.operator,
      onEnd: () => this.end(client),
    });
    const client: Client = { id, grant, session, mcp, uploads, presence };
    this.#open.set(id, client);
    host.log('info', 'session opened', { session: session.leased.name });
    return client;
  }

  /** Resolves when its devices are clean and free. */
  async end(client: Client): Promise<void> {
    if (!this.#open.delete(client.id)) return;
    const ending = this.#close(client);
    this.#ending.add(ending);
    await ending;
    this.#ending.delete(ending);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#ending, ...[...this.#open.values()].map((one) => this.end(one))]);
  }

  async #close({ session, mcp, uploads, presence }: Client): Promise<void> {
    const { name } = session.leased;
    presence.stop();
    try {
      await session.close();
      await (await mcp).close();
      await uploads.remove();
      this.#host.log('info', 'session ended', { session: name });
    } catch (err) {
      this.#host.log('error', 'a session did not end cleanly', { session: name, err });
    }
  }
}
