// The programs with which a script hashes or packs a capture before it is sent.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip as deflate, gzipSync } from 'node:zlib';
import {
  fail,
  operands,
  option,
  pathOf,
  simulateLatency,
  type Command,
  type Context,
} from '../shell/command.ts';

const MEGABYTE = 1e6;
const GZIP_HEADER_BYTES = 10;
const HAS_COMMENT = 0x10;
/** gzip writes as it goes, so the link carries one part while the next is packed. */
const GZIP_PART_BYTES = MEGABYTE / 2;

async function readStdin({ stdin }: Context): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of stdin) chunks.push(chunk);
  return (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
}

export const split: Command = async (args, context) => {
  const { files, timings } = context.phone;
  const size = Number(option(args, '-b'));
  if (!(size > 0)) return fail(context.err, 1, 'split: only -b is simulated');
  const data = await readStdin(context);
  await simulateLatency(
    context,
    (data.length / MEGABYTE) * timings.splitMegabyteMs + (data.length / size) * timings.splitFileMs,
  );
  for (let part = 0; part * size < data.length; part++) {
    if (part === 26 * 26) return fail(context.err, 1, 'split: bad suffix');
    const name = `x${String.fromCharCode(97 + Math.floor(part / 26), 97 + (part % 26))}`;
    if (!files.write(pathOf(name, context), data.subarray(part * size, (part + 1) * size))) {
      return fail(context.err, 1, `split: ${name}: Read-only file system`);
    }
  }
  return 0;
};

/** A still screen gives the same memory each time. Hashing it anew would add our time to the phone's. */
const hashes = new WeakMap<ArrayBufferLike, Map<string, string>>();

function md5Of(data: Buffer): string {
  const known = hashes.get(data.buffer) ?? new Map<string, string>();
  hashes.set(data.buffer, known);
  const place = `${data.byteOffset}+${data.length}`;
  const hash = known.get(place) ?? createHash('md5').update(data).digest('hex');
  known.set(place, hash);
  return hash;
}

export const md5sum: Command = async (args, context) => {
  const { files, timings } = context.phone;
  const named = operands(args).map((name) => ({ name, data: files.read(pathOf(name, context)) }));
  const bytes = named.reduce((sum, { data }) => sum + (data?.length ?? 0), 0);
  const [text] = await Promise.all([
    Promise.resolve().then(() =>
      named.map(({ name, data }) => (data ? `${md5Of(data)}  ${name}\n` : '')),
    ),
    simulateLatency(context, (bytes / MEGABYTE) * timings.md5MegabyteMs),
  ]);
  context.out(text.join(''));
  const missing = named.filter(({ data }) => !data);
  for (const { name } of missing) context.err(`md5sum: ${name}: No such file or directory\n`);
  return missing.length > 0 ? 1 : 0;
};

/** Our flat screens pack far better than real ones. A comment, which readers skip, adds the rest. */
function padGzip(packed: Buffer, bytes: number): Buffer {
  if (packed.length >= bytes) return packed;
  const header = Buffer.from(packed.subarray(0, GZIP_HEADER_BYTES));
  header.writeUInt8(HAS_COMMENT, 3);
  const comment = Buffer.alloc(bytes - packed.length, '.').fill(0, bytes - packed.length - 1);
  return Buffer.concat([header, comment, packed.subarray(GZIP_HEADER_BYTES)]);
}

export const gzip: Command = async (_args, context) => {
  const { gzipMegabyteMs, gzipShare } = context.phone.timings;
  const data = await readStdin(context);
  const start = performance.now();
  const packed = padGzip(
    // Text packs in less time than the thread pool takes to answer.
    data.length < GZIP_PART_BYTES / 8
      ? gzipSync(data, { level: 1 })
      : await promisify(deflate)(data, { level: 1, chunkSize: 256 * 1024 }),
    Math.round(data.length * gzipShare),
  );
  const parts = Math.ceil((data.length + 1) / GZIP_PART_BYTES);
  const partBytes = Math.ceil(packed.length / parts);
  for (let part = 1; part <= parts; part++) {
    const dueMs = (part / parts) * (data.length / MEGABYTE) * gzipMegabyteMs;
    await simulateLatency(context, start + dueMs - performance.now());
    context.out(packed.subarray((part - 1) * partBytes, part * partBytes));
  }
  return 0;
};
