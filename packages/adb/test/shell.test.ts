import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { quoteArgs } from '@thumbwright/adb';
import { needs } from '#testing';
import { packet, scriptedServer, sized } from './scripted-server.ts';

const OKAY = Buffer.from('OKAY');

test('sends a quoted command and parts the streams and the exit code', async () => {
  const requests: string[] = [];
  const { phone } = await scriptedServer((request, socket) => {
    requests.push(request);
    socket.end('OKAY\x01\x03\0\0\0a\r\n\x02\x02\0\0\0no\x01\0\0\0\0\x03\x01\0\0\0\x89', 'latin1');
  });
  expect(await phone.shell(['echo', 'é; ls'])).toEqual({
    stdout: Buffer.from('a\r\n'),
    stderr: Buffer.from('no'),
    exitCode: 137,
  });
  expect(requests).toEqual(["shell,v2,raw:echo 'é; ls'"]);
});

test('output survives any split into packets and reads', async () => {
  let pieces: Buffer[] = [];
  const writeSlowly = async (write: (piece: Buffer) => void) => {
    for (const piece of pieces) write(await tick(piece));
  };
  const { phone } = await scriptedServer((_, socket) => {
    void writeSlowly((piece) => socket.write(piece));
  });
  const payloads = fc.array(fc.uint8Array({ maxLength: 20 }), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(payloads, fc.integer({ min: 1, max: 12 }), async (parts, step) => {
      const packets = parts.map((part) => packet(1, Buffer.from(part)));
      const wire = Buffer.concat([OKAY, ...packets, packet(3, [0])]);
      pieces = [];
      for (let at = 0; at < wire.length; at += step) pieces.push(wire.subarray(at, at + step));
      expect((await phone.shell(['cat'])).stdout).toEqual(Buffer.concat(parts));
    }),
    { numRuns: 40 },
  );
});

test('10 MB arrives whole, in chunks on request, and not past the cap', async () => {
  const frame = randomBytes(10_000_000);
  const wire = Buffer.concat([OKAY, packet(1, frame), packet(3, [0])]);
  const { phone } = await scriptedServer((_, socket) => socket.end(wire));
  expect((await phone.shell(['screencap'])).stdout.equals(frame)).toBe(true);

  const chunks: Buffer[] = [];
  const streamed = await phone.shell(['screencap'], { onStdout: (chunk) => chunks.push(chunk) });
  expect(streamed.stdout).toHaveLength(0);
  expect(Buffer.concat(chunks).equals(frame)).toBe(true);

  await expect(phone.shell(['screencap'], { maxBytes: 1000 })).rejects.toMatchObject({
    code: 'TOO_LARGE',
  });
});

test.each([
  ['before the OKAY', Buffer.alloc(0)],
  ['with no exit code', Buffer.concat([OKAY, packet(1, 'half')])],
  ['inside a packet', Buffer.concat([OKAY, packet(1, 'half').subarray(0, 7)])],
])('a stream that ends %s is a lost connection', async (_, wire) => {
  const { phone } = await scriptedServer((_request, socket) => socket.end(wire));
  await expect(phone.shell(['ls'])).rejects.toMatchObject({
    code: 'CONNECTION_LOST',
    delivery: 'maybe_sent',
  });
});

test('a reset is a lost connection', async () => {
  const { phone } = await scriptedServer((_, socket) => socket.resetAndDestroy());
  await expect(phone.shell(['ls'])).rejects.toMatchObject({ code: 'CONNECTION_LOST' });
});

test.each([
  ["device 'offline-1' not found", 'NO_DEVICE'],
  ['device offline', 'DEVICE_OFFLINE'],
  ['device still connecting', 'DEVICE_OFFLINE'],
  ["device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set", 'DEVICE_UNAUTHORIZED'],
  ['insufficient permissions for device: user in plugdev group', 'DEVICE_UNAUTHORIZED'],
  ['something new', 'COMMAND_FAILED'],
])('the refusal %j is %s', async (text, code) => {
  const { client, phone } = await scriptedServer((_, socket) => socket.write(`FAIL${sized(text)}`));
  await expect(client.device('offline-1').shell(['ls'])).rejects.toMatchObject({
    code,
    delivery: 'not_sent',
  });
  await expect(phone.shell(['ls'])).rejects.toMatchObject({ delivery: 'not_sent' });
});

test('a deadline, a cancel and close each hang the command up', async () => {
  let started = () => {};
  const { client, phone, sockets } = await scriptedServer((_, socket) => {
    socket.write(OKAY, () => started());
  });
  await expect(phone.shell(['sleep'], { timeoutMs: 50 })).rejects.toMatchObject({
    code: 'TIMEOUT',
  });

  const cancelled = { code: 'CANCELLED', delivery: 'maybe_sent' };
  const cancel = new AbortController();
  await client.version();
  started = () => cancel.abort();
  await expect(phone.shell(['sleep'], { signal: cancel.signal })).rejects.toMatchObject(cancelled);
  started = () => client.close();
  await expect(phone.shell(['sleep'])).rejects.toMatchObject(cancelled);
  await vi.waitFor(() => expect(sockets.size).toBe(0), 10_000);
});

test('a cancel at any moment leaves no socket, and "not sent" is true', async () => {
  const seen: string[] = [];
  const { phone, sockets } = await scriptedServer((request) => seen.push(request));
  const unsent: string[] = [];
  for (let ticks = 0; ticks < 12; ticks++) {
    const cancel = new AbortController();
    const call = phone.shell(['tap', String(ticks)], { signal: cancel.signal });
    for (let waited = 0; waited < ticks; waited++) await tick();
    cancel.abort();
    const error = await call.catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: 'CANCELLED' });
    if ((error as { delivery: string }).delivery === 'not_sent') unsent.push(`tap ${ticks}`);
  }
  await vi.waitFor(() => expect(sockets.size).toBe(0), 10_000);
  expect(unsent).toContain('tap 0');
  expect(seen.filter((request) => unsent.includes(request.split(':')[1]!))).toEqual([]);
});

test.each([
  [[], 'BAD_ARGUMENT'],
  [['echo', 'a\0b'], 'BAD_ARGUMENT'],
  [['echo', 'x'.repeat(70_000)], 'TOO_LARGE'],
])('a command that cannot be carried is refused (%#)', async (argv, code) => {
  const { phone } = await scriptedServer(() => undefined);
  await expect(phone.shell(argv)).rejects.toMatchObject({ code, delivery: 'not_sent' });
});

test('plain words stay bare', () => {
  expect(quoteArgs(['am', '-n', 'com.a/.B', 'k=v', '', '~', "it's"])).toBe(
    `am -n com.a/.B k=v '' '~' 'it'\\''s'`,
  );
  expect(quoteArgs(['A=1', 'time'])).toBe("'A=1' time");
});

describe.skipIf(!needs.mksh)("Android's shell", () => {
  test('gives back the words that were quoted', async () => {
    const special = fc.string({
      unit: fc.constantFrom(...'\'"\\$`!#~*?[]{},;&|<>()= \n\ta'.split('')),
    });
    const any = fc.string({ unit: 'binary' }).filter((word) => !word.includes('\0'));
    await fc.assert(
      fc.property(fc.array(fc.oneof(special, any, fc.string()), { minLength: 1 }), (words) => {
        const script = `show() { for word; do print -rN -- "$word"; done; }; ${quoteArgs(['show', ...words])}`;
        const output = execFileSync(needs.mksh!, ['-c', script], { encoding: 'utf8' });
        expect(output.split('\0').slice(0, -1)).toEqual(words);
      }),
    );
  });
});
