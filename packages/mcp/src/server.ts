import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { instructionsFor, type Dispatcher, type Reply } from '@thumbwright/runtime';
import { askerFor } from './elicitation.ts';
import { withProgress } from './progress.ts';
import { REPLY_KEY } from './remote.ts';
import { serveResources } from './resources.ts';

export interface ServerOptions {
  version: string;
  /** Add `structuredContent` to replies that hold no image. */
  structured: boolean;
  /** False for a client whose user has no say in approvals. */
  mayApprove?: boolean;
  /** Called as each call or read of a resource ends. */
  onReply?: () => void;
}

// The SDK's high-level server would check the arguments itself, in its own words.
export function createServer(
  dispatcher: Dispatcher,
  { version, structured, mayApprove = true, onReply }: ServerOptions,
): Server {
  const server = new Server(
    { name: 'thumbwright', version },
    {
      capabilities: { tools: {}, resources: {} },
      instructions: instructionsFor(dispatcher.catalogue),
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: dispatcher.catalogue.list() as Tool[],
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const { signal, requestId, sendNotification } = extra;
    dispatcher.session.client = server.getClientVersion()?.name.slice(0, 80);
    const ask = mayApprove ? askerFor(server, requestId) : undefined;
    const reply = await withProgress(params._meta?.progressToken, sendNotification, (progress) =>
      dispatcher.call(params.name, params.arguments ?? {}, signal, { ask, progress }),
    );
    onReply?.();
    const result = resultOf(reply, structured);
    return params._meta?.[REPLY_KEY]
      ? { ...result, _meta: { [REPLY_KEY]: reply.structured() } }
      : result;
  });
  serveResources(server, dispatcher, onReply);
  return server;
}

function resultOf(reply: Reply, structured: boolean): CallToolResult {
  const { text, image, error } = reply;
  const result: CallToolResult = { content: [{ type: 'text', text }] };
  if (error) result.isError = true;
  if (image) {
    const data = Buffer.from(image.data).toString('base64');
    result.content.push({ type: 'image', data, mimeType: image.mimeType });
  } else if (structured) {
    // Several clients drop an image that comes with it.
    result.structuredContent = reply.structured();
  }
  return result;
}
