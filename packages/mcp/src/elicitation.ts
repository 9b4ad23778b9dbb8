import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { ElicitRequestFormParams, RequestId } from '@modelcontextprotocol/sdk/types.js';
import type { AskPerson } from '@thumbwright/runtime';

// Some clients accept a form that has no fields without showing it, so a yes has to be ticked.
const FORM: ElicitRequestFormParams['requestedSchema'] = {
  type: 'object',
  properties: { approve: { type: 'boolean', title: 'Do it, once', default: false } },
  required: ['approve'],
};

/** Undefined when the client cannot show a form. */
export function askerFor(server: Server, relatedRequestId: RequestId): AskPerson | undefined {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
  return async (message, signal) => {
    const { action, content } = await server.elicitInput(
      { message, requestedSchema: FORM },
      { signal, relatedRequestId },
    );
    return action === 'cancel' ? undefined : action === 'accept' && content?.approve === true;
  };
}
