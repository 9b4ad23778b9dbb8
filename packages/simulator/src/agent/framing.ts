import type { Duplex } from 'node:stream';
import { badArgument, RequestError, type Fields } from './request.ts';

/** The lengths of the JSON head and of the body, big-endian. */
const PREFIX_BYTES = 8;
const NO_BODY = Buffer.alloc(0);

export function writeFrame(stream: Duplex, message: object, body: Buffer = NO_BODY): void {
  const head = Buffer.from(JSON.stringify(message));
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(head.length, 0);
  prefix.writeUInt32BE(body.length, 4);
  if (stream.writable) stream.write(Buffer.concat([prefix, head, body]));
}

function parse(head: Buffer): Fields {
  try {
    const fields = JSON.parse(head.toString()) as Fields;
    if (typeof fields.id === 'number' && typeof fields.op === 'string') return fields;
  } catch {
    // Reported below.
  }
  throw new RequestError('AGENT_FAILED', 'the agent got a malformed frame');
}

/** Passes each request to `take`. Any error is sent as id 0, and ends the connection. */
export function readFrames(
  stream: Duplex,
  limit: () => number,
  take: (fields: Fields) => void,
): void {
  let pending = NO_BODY;
  stream.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    try {
      while (pending.length >= PREFIX_BYTES && stream.writable) {
        const headBytes = pending.readUInt32BE(0);
        const bytes = headBytes + pending.readUInt32BE(4);
        if (bytes > limit())
          throw new RequestError('TOO_LARGE', `the agent got a frame of ${bytes} bytes`);
        if (pending.length < PREFIX_BYTES + bytes) return;
        const head = pending.subarray(PREFIX_BYTES, PREFIX_BYTES + headBytes);
        pending = pending.subarray(PREFIX_BYTES + bytes);
        take(parse(head));
      }
    } catch (error) {
      const { code, message } = error instanceof RequestError ? error : badArgument(String(error));
      writeFrame(stream, { id: 0, error: { code, message } });
      stream.end();
    }
  });
}
