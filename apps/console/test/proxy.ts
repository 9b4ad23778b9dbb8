import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A client's pong without a payload: two bytes and a mask. */
const isPong = (data) => data.length === 6 && data[0] === 0x8a;

/** A loopback proxy that can go silent as a network does: it closes nothing, and delivers everything later. */
export async function proxyTo(url) {
  const sockets = new Set();
  let held;
  let passes;
  const pass = (step) => (held ? held.push(step) : step());
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('error', () => undefined);
      from.on('data', (data) => {
        if (held && passes(data, from === far)) to.write(data);
        else pass(() => to.write(data));
      });
      from.on('close', () => pass(() => to.end()));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    silence: () => void ([held, passes] = [[], () => false]),
    /** Holds up only what the page says, so that the link stays alive however long that lasts. */
    delay: () => void ([held, passes] = [[], (data, fromServer) => fromServer || isPong(data)]),
    restore() {
      const steps = held;
      held = undefined;
      for (const step of steps) step();
    },
  };
}
