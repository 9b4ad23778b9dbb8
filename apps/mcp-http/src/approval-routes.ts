import { grantOf, HttpError, operatorsOnly } from '@thumbwright/http';
import type { ApprovalRequest } from '@thumbwright/policy';
import { answerRequest, type Policy } from '@thumbwright/runtime';
import { Router, type RequestHandler, type Response } from 'express';

/** For `thumbwright approve --server`. */
export function approvalRoutes(policy: Policy): Router {
  async function pending(response: Response): Promise<ApprovalRequest[]> {
    const { devices } = grantOf(response);
    return (await policy.approvals.pending()).filter(
      ({ device = '' }) => devices?.includes(device) ?? true,
    );
  }

  function answer(approve: boolean): RequestHandler {
    return async ({ params }, response) => {
      const asked = (await pending(response)).find(({ id }) => id === params.id);
      const given = { approve, by: 'terminal', operator: grantOf(response).name } as const;
      if (!asked || !(await answerRequest(policy, asked, given))) {
        throw new HttpError(404, 'No such request is waiting. Have the call made again.');
      }
      response.status(204).end();
    };
  }

  return Router()
    .use('/approvals', operatorsOnly)
    .get('/approvals', async (_request, response) => void response.json(await pending(response)))
    .post('/approvals/:id', answer(true))
    .delete('/approvals/:id', answer(false));
}
