// The CLI's side of Streamable HTTP. The SDK's client numbers its requests from 0, which two commands
// in one session would collide on, and holds an event stream, whose end tells a rig that it has gone.
import { randomUUID } from 'node:crypto';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { ThumbwrightError, type Delivery, type ErrorCode } from '@thumbwright/core';
import type { Reply } from '@thumbwright/runtime';

const PROTOCOL = '2025-11-25';
/** A call with this in its `_meta` gets the structured reply back under it, even beside an image. */
export const REPLY_KEY = 'thumbwright/reply';

/** Sends a request to `/mcp`, and throws unless it is answered well. */
export type Send = (init: RequestInit) => Promise<Response>;

interface Structured extends Record<string, unknown> {
  text: string;
  error?: { code: ErrorCode; message: string; hint: string; delivery?: Delivery };
}

/** Returns the new session's id. */
export async function openSession(send: Send, name: string): Promise<string> {
  const params = {
    protocolVersion: PROTOCOL,
    capabilities: {},
    clientInfo: { name, version: '1' },
  };
  const response = await post(send, undefined, { id: 0, method: 'initialize', params });
  await resultOf(response);
  const session = response.headers.get('Mcp-Session-Id');
  if (session === null) throw notRig();
  await post(send, session, { method: 'notifications/initialized' });
  return session;
}

export async function callTool(
  send: Send,
  session: string,
  call: { name: string; arguments: unknown },
  signal: AbortSignal,
): Promise<Reply> {
  const id = randomUUID();
  const cancel = (): void => {
    const message = { method: 'notifications/cancelled', params: { requestId: id } };
    post(send, session, message).catch(() => undefined);
  };
  signal.addEventListener('abort', cancel);
  try {
    const params = { ...call, _meta: { [REPLY_KEY]: true } };
    return replyOf(await resultOf(await post(send, session, { id, method: 'tools/call', params })));
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

export async function endSession(send: Send, session: string): Promise<void> {
  await send({ method: 'DELETE', headers: { 'Mcp-Session-Id': session } });
}

function post(send: Send, session: string | undefined, message: object): Promise<Response> {
  return send({
    method: 'POST',
    headers: {
      Accept: 'application/json, text/event-stream',
      'Content-Type': 'application/json',
      ...(session && { 'Mcp-Session-Id': session, 'MCP-Protocol-Version': PROTOCOL }),
    },
    body: JSON.stringify({ jsonrpc: '2.0', ...message }),
  });
}

/** A rig answers in an event stream, whose last event is the result. */
async function resultOf(response: Response): Promise<CallToolResult> {
  if (!response.headers.get('Content-Type')?.startsWith('text/event-stream')) throw notRig();
  const lines = (await response.text().catch(() => '')).split('\n');
  const last = lines.findLast((line) => line.startsWith('data: {'))?.slice('data: '.length);
  const { result } = JSON.parse(last ?? '{}') as { result?: CallToolResult };
  if (result) return result;
  const hint = 'Observe to see whether it was done.';
  throw new ThumbwrightError('RIG_FAILED', 'the rig hung up without an answer', hint);
}

function replyOf({ content, _meta }: CallToolResult): Reply {
  const structured = _meta?.[REPLY_KEY] as Structured | undefined;
  if (!structured) throw notRig();
  const { text, error } = structured;
  const image = content.find((part) => part.type === 'image');
  return {
    text,
    image: image && { data: Buffer.from(image.data, 'base64'), mimeType: image.mimeType },
    error: error && new ThumbwrightError(error.code, error.message, error.hint, error),
    structured: () => structured,
  };
}

function notRig(): ThumbwrightError {
  const hint = 'Give --server the address that thumbwright-http printed.';
  return new ThumbwrightError('RIG_FAILED', 'what answered is not a Thumbwright rig', hint);
}
