// pnpm framework-device [--port N] [--apk FILE]...
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startFrameworkDevice } from './device.ts';

try {
  const { values } = parseArgs({
    options: { port: { type: 'string' }, apk: { type: 'string', multiple: true } },
  });
  const { port = '0', apk = [] } = values;
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) {
    throw new Error(`--port takes a number up to 65535, not "${port}".`);
  }
  console.error('Starting the framework device. The first start fetches and builds for minutes.');
  // pnpm runs scripts in the repository's root, and says where it was called.
  const apks = apk.map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const device = await startFrameworkDevice({ port: Number(port), apks });
  console.log(`ADB_SERVER_SOCKET=tcp:127.0.0.1:${device.port}`);

  const stopped = new Promise<undefined>((done) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => done(undefined));
  });
  const lastOutput = await Promise.race([stopped, device.ended]);
  await device.close();
  if (lastOutput !== undefined) throw new Error(`The JVM ended:\n${lastOutput}`);
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === 'EADDRINUSE' ? 'That port is in use. Give another, or none.' : message);
  process.exitCode = 1;
}
