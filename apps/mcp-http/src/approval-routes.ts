import type { Approvals } from '@thumbwright/policy';
import { HttpError, operatorsOnly } from '@thumbwright/web';
import { Router } from 'express';

/** For `thumbwright approve --server`. */
export function approvalRoutes(approvals: Approvals): Router {
  const routes = Router().use('/approvals', operatorsOnly);
  routes.get('/approvals', async (_request, response) => {
    response.json(await approvals.pending());
  });
  routes.post('/approvals/:id', async ({ params }, response) => {
    const asked = (await approvals.pending()).find(({ id }) => id === params.id);
    if (!asked || !(await approvals.grant(asked))) {
      throw new HttpError(404, 'No such request is waiting. Have the call made again.');
    }
    response.json({ approved: asked.id });
  });
  return routes;
}
