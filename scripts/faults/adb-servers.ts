// The two adb servers that a run can restart. Each has a loopback port of its own.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startSimulator, type SimulatedDevice } from '@thumbwright/simulator';
import { privateAdb } from '../private-adb.ts';

export interface AdbServer {
  /** Leads the product to this server and no other. */
  env: Record<string, string>;
  stop(): Promise<void>;
  /** Starts it if need be, with the device attached. */
  ensure(): Promise<void>;
}

const run = promisify(execFile);

export const hasAdb = (): Promise<boolean> =>
  run('adb', ['version']).then(
    () => true,
    () => false,
  );

export async function simulatedServer(phone: SimulatedDevice, home: string): Promise<AdbServer> {
  const first = await startSimulator({ devices: [phone] });
  const { port } = first;
  let running: typeof first | undefined = first;
  return {
    // With an adb program, the product would start a real server on the port while this one is away.
    env: { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${port}`, ADB_PATH: join(home, 'no-adb') },
    async stop() {
      await running?.close();
      running = undefined;
    },
    async ensure() {
      running ??= await persist(() => startSimulator({ devices: [phone], port }));
    },
  };
}

/** The product may start this one again by itself, as it would a user's. */
export async function realServer(phone: SimulatedDevice, home: string): Promise<AdbServer> {
  const serial = `127.0.0.1:${await phone.listen()}`;
  const { env, adb } = await privateAdb(home);
  const ready = (): Promise<unknown> => adb('-s', serial, 'get-state');
  const reconnect = async (): Promise<void> => {
    await adb('start-server');
    // adb would try a lost address again by itself, but only after ten seconds.
    await adb('disconnect', serial).catch(() => undefined);
    await adb('connect', serial);
    await ready();
  };
  return {
    env,
    // It fails only if the server has gone already.
    stop: () => adb('kill-server').then(ignore, ignore),
    ensure: () =>
      ready()
        .catch(() => persist(reconnect))
        .then(ignore),
  };
}

const ignore = (): void => undefined;

/** A port that was just given up may be taken for a moment longer. */
async function persist<T>(work: () => Promise<T>): Promise<T> {
  for (let tries = 1; tries < 20; tries++) {
    try {
      return await work();
    } catch {
      await pause(100 * tries);
    }
  }
  return work();
}
