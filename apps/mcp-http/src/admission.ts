import { once } from 'node:events';
import { grantOf, HttpError, type Mount } from '@thumbwright/http';
import { Router, type Response } from 'express';
import { rateLimit } from 'express-rate-limit';

/** How long calls that are under way get to finish when the rig stops. */
const DRAIN_MS = 3000;

/** Decides which requests are taken: the health check, the rate limit, and none once the rig is stopping. */
export function createAdmission(
  perMinute: number,
  version: string,
): Mount & { drain(): Promise<void> } {
  const running = new Set<Response>();
  let stopping = false;

  const open = Router().use((_request, _response, next) => {
    if (stopping) throw new HttpError(503, 'The rig is stopping. Try again soon.');
    next();
  });
  open.get('/healthz', (_request, response) => void response.json({ status: 'ok', version }));

  const tooMany = `This token has made ${perMinute} requests in a minute. Wait, as Retry-After says.`;
  const limit = rateLimit({
    limit: perMinute,
    keyGenerator: (_request, response) => grantOf(response).name,
    // Giving devices back is never refused.
    skip: ({ method, path }) => method === 'DELETE' && path === '/mcp',
    handler: (_request, _response, next) => next(new HttpError(429, tooMany)),
    validate: false,
  });
  const guarded = Router().use(limit, ({ method }, response, next) => {
    if (method !== 'GET') running.add(response.once('close', () => running.delete(response)));
    next();
  });

  async function drain(): Promise<void> {
    stopping = true;
    const signal = AbortSignal.timeout(DRAIN_MS);
    await Promise.allSettled([...running].map((response) => once(response, 'close', { signal })));
  }
  return { open, guarded, drain };
}
