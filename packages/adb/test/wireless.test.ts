import { expect, test } from 'vitest';
import { listen, scriptedServer, sized } from './scripted-server.ts';

const WRONG = 'Failed: Wrong password or connection was dropped.';

async function answering(reply: string | undefined) {
  const requests: string[] = [];
  const { client } = await scriptedServer((request, socket) => {
    requests.push(request);
    if (reply !== undefined) socket.end(reply);
  });
  const address = `127.0.0.1:${(await listen(() => undefined)).port}`;
  return { wireless: client.wireless, requests, address };
}

test.each([
  [`OKAY${sized(WRONG)}`, 'PAIRING_FAILED'],
  [`OKAYFAIL${sized(WRONG)}`, 'PAIRING_FAILED'],
  [
    `OKAY${sized('Failed: Successfully paired but server returned unknown response')}`,
    'PAIRING_FAILED',
  ],
  [`FAIL${sized('unknown host service')}`, 'UNSUPPORTED'],
])('pairing that is answered with %j is %s', async (reply, code) => {
  const { wireless, requests, address } = await answering(reply);
  await expect(wireless.pair(address, '012345')).rejects.toMatchObject({ code });
  expect(requests).toEqual([`host:pair:012345:${address}`]);
});

test('a server that never answers meets the deadline', async () => {
  const { wireless, address } = await answering(undefined);
  await expect(wireless.pair(address, '012345', { timeoutMs: 50 })).rejects.toMatchObject({
    code: 'TIMEOUT',
  });
});

test.each(['', 'a b:1', '127.0.0.1:0', '127.0.0.1:70000', 'emu:1,2', '-x', 'localfilesystem:/a'])(
  'the address %j never reaches the server',
  async (address) => {
    const { wireless, requests } = await answering('OKAY0000');
    await expect(wireless.connect(address)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    await expect(wireless.disconnect(address)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    expect(requests).toEqual([]);
  },
);
