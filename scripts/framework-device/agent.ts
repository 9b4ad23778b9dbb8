// `app_process` for the on-device agent, whose own Java runs in the JVM.
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { linesOf } from '../../packages/simulator/src/commands/files.ts';
import type { Io } from '../../packages/simulator/src/shell/io.ts';
import type { Phone } from '../../packages/simulator/src/system/phone.ts';
import type { Jvm } from './jvm.ts';

let lastPid = 20_000;

/** Joins the agent's abstract socket to its loopback port, and ends when the agent does. */
export async function runAgent(jvm: Jvm, phone: Phone, socket: string, io: Io): Promise<number> {
  const { value: token = '' } = (await linesOf(io.stdin).next()) as { value?: string };
  if (token === '') return 1;
  const port = Number(await jvm.read('agent', token));
  const agent = connect({ port, host: '127.0.0.1', noDelay: true, allowHalfOpen: true });
  const pid = ++lastPid;
  const hangUp = (): void => void agent.end();
  phone.killable.set(pid, hangUp);
  io.signal.addEventListener('abort', hangUp);
  phone.sockets.set(socket, (client: Duplex) => {
    phone.sockets.delete(socket);
    client.on('close', () => agent.end().resume());
    client.pipe(agent).pipe(client);
  });
  io.out(`ready ${pid}\n`);
  await new Promise((resolve) => agent.on('end', resolve).on('error', resolve));
  agent.destroy();
  phone.killable.delete(pid);
  phone.sockets.delete(socket);
  return 0;
}
