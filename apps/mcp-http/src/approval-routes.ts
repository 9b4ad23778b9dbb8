import { grantOf, HttpError, operatorsOnly } from '@thumbwright/http';
import type { ApprovalRequest, Approvals } from '@thumbwright/policy';
import { Router, type RequestHandler, type Response } from 'express';

/** For `thumbwright approve --server`. */
export function approvalRoutes(approvals: Approvals): Router {
  async function pending(response: Response): Promise<ApprovalRequest[]> {
    const { devices } = grantOf(response);
    return (await approvals.pending()).filter(
      ({ device = '' }) => devices?.includes(device) ?? true,
    );
  }

  function answer(give: (asked: ApprovalRequest) => Promise<boolean>): RequestHandler {
    return async ({ params }, response) => {
      const asked = (await pending(response)).find(({ id }) => id === params.id);
      if (!asked || !(await give(asked))) {
        throw new HttpError(404, 'No such request is waiting. Have the call made again.');
      }
      response.status(204).end();
    };
  }

  const grant = answer((asked) => approvals.grant(asked));
  const decline = answer((asked) => approvals.take(asked, 'asked'));
  return Router()
    .use('/approvals', operatorsOnly)
    .get('/approvals', async (_request, response) => void response.json(await pending(response)))
    .post('/approvals/:id', grant)
    .delete('/approvals/:id', decline);
}
