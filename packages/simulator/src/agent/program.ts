import type { Duplex } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { linesOf } from '../commands/files.ts';
import { consumeFault } from '../faults.ts';
import type { Command } from '../shell/command.ts';
import { readFrames } from './framing.ts';
import { RequestError, type Fields } from './request.ts';
import { PROTOCOL, Session } from './session.ts';

export const AGENT_CLASS = 'dev.thumbwright.agent.android.Main';

const HELLO_BYTES = 1024;
const REQUEST_BYTES = 1024 * 1024;
const CLIENT_WAIT_MS = 10_000;
const KILLED = 137;

let lastPid = 20_000;

function checkHello({ op, token, protocol }: Fields, expected: string): void {
  if (op !== 'hello' || token !== expected) {
    throw new RequestError('AGENT_FAILED', 'the agent refused the token');
  }
  if (protocol !== PROTOCOL) {
    throw new RequestError('AGENT_FAILED', `the agent speaks protocol ${PROTOCOL}`);
  }
}

/** Stands in for the on-device agent: it serves the first client with the token, then exits. */
export const agent: Command = async ([socketName = ''], { phone, stdin, out, err, signal }) => {
  if (consumeFault(phone.faults, 'agentWillNotStart')) {
    err('java.lang.NoSuchMethodException: android.os.Looper.prepareMainLooper []\n');
    err('\tat java.lang.Class.getMethod(Class.java:2103)\n');
    return 1;
  }
  const { value: token = '' } = (await linesOf(stdin).next()) as { value?: string };
  if (token === '') return 1;

  if (phone.realistic) await pause(phone.timings.agentStartMs, undefined, { signal });

  const pid = ++lastPid;
  const streams = new Set<Duplex>();
  let session: Session | undefined;
  return new Promise((resolve) => {
    const exit = (status: number): void => {
      if (!phone.killable.delete(pid)) return;
      clearTimeout(clientTimeout);
      phone.agents.delete(pid);
      phone.sockets.delete(socketName);
      for (const stream of streams) stream.end();
      session?.end(status === KILLED);
      resolve(status);
    };
    const kill = (): void => exit(KILLED);
    const clientTimeout = setTimeout(() => exit(1), CLIENT_WAIT_MS).unref();
    signal.addEventListener('abort', kill);

    phone.killable.set(pid, kill);
    phone.agents.add(pid);
    phone.sockets.set(socketName, (stream) => {
      let own: Session | undefined;
      const gone = (): void => {
        if (own && !own.frozen) exit(0);
      };
      streams.add(stream.on('end', gone).on('finish', gone).on('close', gone));
      readFrames(
        stream,
        () => (own ? REQUEST_BYTES : HELLO_BYTES),
        (fields) => {
          if (!own) {
            checkHello(fields, token);
            if (session) throw new RequestError('AGENT_FAILED', 'the agent has a client');
            clearTimeout(clientTimeout);
            phone.sockets.delete(socketName);
            own = session = new Session(phone, stream, kill);
          }
          own.handle(fields);
        },
      );
    });
    out(`ready ${pid}\n`);
  });
};
