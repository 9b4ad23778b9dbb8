import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { SimulatedDevice, startSimulator } from '@thumbwright/simulator';
import { clientFor, scriptedServer } from './scripted-server.ts';

async function start() {
  const simulated = new SimulatedDevice();
  const simulator = await startSimulator({ devices: [simulated] });
  onTestFinished(() => simulator.close());
  const client = clientFor(simulator.port);
  return { simulated, client, device: client.device(simulated.serial) };
}

test('a push has the bytes of the sync protocol', async () => {
  let sent = '';
  const { phone } = await scriptedServer((request, socket) => {
    if (request !== 'sync:') return;
    socket.removeAllListeners('data').write('OKAY');
    socket.on('data', (chunk: Buffer) => {
      sent += chunk.toString('latin1');
      if (/DONE.{4}$/s.test(sent)) socket.write('OKAY\0\0\0\0');
    });
  });
  await phone.push(Buffer.from('abc'), '/a,b', { mode: 0o444 });
  expect(sent.slice(0, -4)).toBe('SEND\x0a\0\0\0/a,b,33060DATA\x03\0\0\0abcDONE');
});

test.each([0, 1, 65_536, 200_001])('pushes a file of %i bytes', async (size) => {
  const { device } = await start();
  const data = randomBytes(size);
  await device.push(data, '/sdcard/a, b.bin');
  const { stdout, exitCode } = await device.shell(['cat', '/sdcard/a, b.bin']);
  expect([stdout.equals(data), exitCode]).toEqual([true, 0]);
});

test('a refused push gives the reason', async () => {
  const { device } = await start();
  await expect(device.push(Buffer.of(1), '/system/a')).rejects.toThrow(/Read-only file system/);
  await expect(device.push(Buffer.of(1), 'a')).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
});

test('a spawned program takes input, outlives its opening signal, and can be hung up on', async () => {
  const { device } = await start();
  const opening = new AbortController();
  let output = '';
  const cat = await device.spawn(['cat'], {
    signal: opening.signal,
    onOutput: (chunk) => (output += chunk.toString()),
  });
  opening.abort();
  cat.write('é'.repeat(10));
  cat.write('x'.repeat(10_000));
  await expect.poll(() => output).toBe('é'.repeat(10) + 'x'.repeat(10_000));
  cat.hangUp();
  expect(await cat.exited).toBeUndefined();
  expect(await (await device.spawn(['false'])).exited).toBe(1);
});

test('an abstract socket carries bytes both ways until the client closes', async () => {
  const { simulated, client, device } = await start();
  await expect(device.openSocket('echo')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  simulated.phone.sockets.set('echo', (stream) => {
    stream.write('hello ');
    stream.pipe(stream);
  });
  const socket = await device.openSocket('echo');
  let heard = '';
  socket.on('data', (chunk: Buffer) => (heard += chunk.toString())).write('again');
  await expect.poll(() => heard).toBe('hello again');
  client.close();
  await once(socket, 'close');
});
