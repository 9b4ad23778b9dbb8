import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { asError, formatError } from '@thumbwright/core';
import { ARTIFACT_URI, type Dispatcher } from '@thumbwright/runtime';

const RESOURCE_NOT_FOUND = -32002;
/** A stdio client hangs up on a message over 10 MiB, and base64 adds a third. */
const MAX_BYTES = 7_500_000;

/** Those of the profiles that are on, and the session's saved captures. */
export function serveResources(server: Server, dispatcher: Dispatcher, onReply?: () => void): void {
  const { artifacts } = dispatcher.session;
  const { resources } = dispatcher.catalogue;
  server.setRequestHandler(ListResourcesRequestSchema, async () => ({
    resources: [
      ...resources.map(({ call: _call, ...listing }) => listing),
      ...(await artifacts.list()).map(({ uri, name, mimeType, size }) => ({
        uri,
        name,
        mimeType,
        size,
      })),
    ],
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: [
      { name: 'artifact', uriTemplate: `${ARTIFACT_URI}{name}`, description: 'A saved capture' },
    ],
  }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, { signal }) => {
    const [base, query] = uri.split('?');
    const resource = resources.find((each) => each.uri === base);
    if (resource) {
      const device = new URLSearchParams(query).get('device') ?? undefined;
      const { text, image, error } = await dispatcher.read(resource, device, signal);
      onReply?.();
      if (error) throw new McpError(ErrorCode.InvalidRequest, formatError(error));
      const body = image ? { blob: Buffer.from(image.data).toString('base64') } : { text };
      return { contents: [{ uri, mimeType: resource.mimeType, ...body }] };
    }
    const { data, mimeType, path } = await artifacts.read(uri).catch((error: unknown) => {
      throw new McpError(RESOURCE_NOT_FOUND, formatError(asError(error)));
    });
    onReply?.();
    if (data.length > MAX_BYTES) {
      const message = `TOO_LARGE: ${data.length} bytes do not fit in a message. Open ${path}.`;
      throw new McpError(ErrorCode.InvalidRequest, message);
    }
    const body = mimeType.startsWith('text/')
      ? { text: data.toString() }
      : { blob: data.toString('base64') };
    return { contents: [{ uri, mimeType, ...body }] };
  });
}
