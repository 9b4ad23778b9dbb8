import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { AdbClient, AdbServers, type AdbOptions, type DeviceCommand } from '@thumbwright/adb';
import { SimulatedDevice, startSimulator } from '@thumbwright/simulator';

async function start(onCommand: AdbOptions['onCommand']) {
  const simulated = new SimulatedDevice();
  const simulator = await startSimulator({ devices: [simulated] });
  const address = { host: '127.0.0.1', port: simulator.port };
  const client = new AdbClient({ ...address, env: {}, startServer: false, onCommand });
  const servers = new AdbServers([{ name: 'lab', ...address }], { onCommand });
  onTestFinished(async () => {
    client.close();
    servers.close();
    await simulator.close();
  });
  return { simulated, servers, device: client.device(simulated.serial) };
}

test('each kind of command is reported once, without its input or output', async () => {
  const commands: DeviceCommand[] = [];
  const { simulated, device } = await start((command) => commands.push(command));
  simulated.phone.sockets.set('echo', (stream) => void stream.pipe(stream));
  await device.shell(['cat'], { stdin: Readable.from([Buffer.from('secret')]) });
  await device.shell(['false']);
  await device.push(Buffer.from('secret'), '/sdcard/a');
  await device.stat('/sdcard/a');
  await device.pull('/sdcard/a', () => undefined);
  await device.openSocket('echo');
  const cat = await device.spawn(['cat', '-']);
  expect(commands).toHaveLength(7);
  cat.hangUp();
  await cat.exited;

  const common = { device: simulated.serial, durationMs: expect.any(Number) };
  expect(commands).toStrictEqual([
    { ...common, kind: 'shell', argv: ['cat'], exitCode: 0 },
    { ...common, kind: 'shell', argv: ['false'], exitCode: 1 },
    { ...common, kind: 'push', argv: ['/sdcard/a'] },
    { ...common, kind: 'stat', argv: ['/sdcard/a'] },
    { ...common, kind: 'pull', argv: ['/sdcard/a'] },
    { ...common, kind: 'socket', argv: ['echo'] },
    { ...common, kind: 'spawn', argv: ['cat', '-'] },
  ]);
});

test('a failed command is reported with its error code', async () => {
  const commands: DeviceCommand[] = [];
  const { device } = await start((command) => commands.push(command));
  await expect(device.shell(['cat'], { timeoutMs: 100 })).rejects.toThrow();
  await expect(device.openSocket('none')).rejects.toThrow();
  await expect(device.stat('relative')).rejects.toThrow();
  expect(commands.map(({ error }) => error)).toEqual(['TIMEOUT', 'NOT_FOUND', 'BAD_ARGUMENT']);
  expect(commands[0]?.durationMs).toBeGreaterThan(50);
});

test('with several servers, the device has its full id', async () => {
  const commands: DeviceCommand[] = [];
  const { simulated, servers } = await start((command) => commands.push(command));
  const device = `lab/${simulated.serial}`;
  await servers.device(device).shell(['true']);
  expect(commands).toMatchObject([{ device, argv: ['true'], exitCode: 0 }]);
});

test('a listener that throws does not fail the command', async () => {
  const { device } = await start(() => {
    throw new Error('the log is full');
  });
  expect(await device.shell(['true'])).toMatchObject({ exitCode: 0 });
});
