import { connect } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SimulatedDevice, startSimulator, type SimulatorOptions } from '@thumbwright/simulator';
import { ask } from './helpers.ts';

const PATIENT = { timeout: 10_000, interval: 10 };

async function start(options?: SimulatorOptions) {
  const simulator = await startSimulator(options);
  onTestFinished(() => simulator.close());
  const open = (service: string) => ask(simulator.port, 'host:transport:simulator', service);
  return { ...simulator, device: simulator.devices[0], open };
}

describe('as an adb server', () => {
  test('frames shell v2 output and the exit code', async () => {
    const { open, device } = await start();
    const line = 'echo a; echo b >&2; exit 7';
    expect(await open(`shell,v2,raw:${line}`).whole).toBe(
      'OKAYOKAY\x01\x02\0\0\0a\n\x02\x02\0\0\0b\n\x03\x01\0\0\0\x07',
    );
    expect(await open(`exec:${line}`).whole).toBe('OKAYOKAYa\nb\n');
    expect(device.commandLines).toEqual([line, line]);
  });

  test('has a terminal over exec and none over raw shell v2', async () => {
    const { open } = await start();
    expect(await open('exec:uiautomator dump /dev/tty').whole).toMatch(
      /<\/hierarchy>UI hierchary dumped to: \/dev\/tty\n$/,
    );
    expect(await open('shell,v2,raw:uiautomator dump /dev/tty').whole).not.toContain('<?xml');
  });

  test('merges the warning about several displays into the image', async () => {
    const { open } = await start({
      devices: [{ size: { width: 270, height: 600 }, density: 105 }],
    });
    expect((await open('exec:screencap -p').whole).indexOf('\x89PNG')).toBe(
      'OKAYOKAY'.length + 347,
    );
  });

  test('refuses with the words of adb', async () => {
    const { port, device } = await start({ devices: [{}, {}] });
    const reply = (request: string) => ask(port, request).whole;
    expect(await reply('host:version')).toBe('OKAY00040029');
    expect(await reply('host:transport:x')).toBe("FAIL0014device 'x' not found");
    expect(await reply('host:transport-any')).toContain('more than one device');
    device.faults.state = 'offline';
    expect(await reply('host:tport:serial:simulator')).toBe('FAIL000edevice offline');
    device.faults.state = 'unauthorized';
    expect(await reply('host-serial:simulator:features')).toContain('device unauthorized.');
    expect(await reply('host-serial:simulator-2:features')).toBe('OKAY000cshell_v2,cmd');
  });

  test('tells a tracker of each change', async () => {
    const { port, plug, unplug } = await start({ devices: [] });
    const { sofar } = ask(port, 'host:track-devices');
    await expect.poll(sofar, PATIENT).toBe('OKAY0000');
    plug({ serial: 'a' }).faults.state = 'offline';
    unplug('a');
    await expect.poll(sofar, PATIENT).toBe('OKAY00000009a\tdevice\n000aa\toffline\n0000');
  });

  test('hangs up a command when its stream closes', async () => {
    const { open, device } = await start();
    device.open('ticker');
    const { socket } = open('shell,v2,raw:uiautomator dump; echo after');
    await expect.poll(() => device.commands.length, PATIENT).toBe(1);
    socket.destroy();
    device.open('home');
    await expect
      .poll(async () => (await device.shell('uiautomator dump')).exitCode, PATIENT)
      .toBe(0);
    expect(device.commands).not.toContainEqual(['echo', 'after']);
  });

  test('drops the connection before or after a command has its effect', async () => {
    const { open, device } = await start();
    device.faults.disconnectDuring['input tap'] = 1;
    expect(await open('shell,v2,raw:input tap 5 900').whole).toBe('OKAYOKAY');
    expect(device.events).toHaveLength(0);
    device.faults.disconnectAfter.input = 1;
    expect(await open('shell,v2,raw:input tap 5 900').whole).toBe('OKAYOKAY');
    expect(device.events).toHaveLength(2);
  });

  test('a hung command ends only when the device goes', async () => {
    const { open, device, unplug } = await start();
    device.faults.hang.echo = 1;
    const hung = open('exec:echo a');
    await expect.poll(hung.sofar, PATIENT).toBe('OKAYOKAY');
    expect(await open('exec:echo b').whole).toBe('OKAYOKAYb\n');
    unplug('simulator');
    expect(await hung.whole).toBe('OKAYOKAY');
  });
});

test('as adbd, waits for each write to be acknowledged', async () => {
  const device = new SimulatedDevice();
  onTestFinished(() => device.close());
  const socket = connect(await device.listen(), '127.0.0.1');
  let received = '';
  socket.on('data', (chunk: Buffer) => (received += chunk.toString('latin1')));
  function send(command: string, first: number, second: number, payload = '') {
    const header = Buffer.alloc(24);
    header.write(command);
    [first, second, payload.length].forEach((value, at) => header.writeUInt32LE(value, 4 + 4 * at));
    header.writeInt32LE(~header.readInt32LE(0), 20);
    socket.write(Buffer.concat([header, Buffer.from(payload)]));
  }
  const seen = () => received.match(/CNXN|OKAY|WRTE|CLSE/g)?.join(' ');

  send('CNXN', 0x01000001, 4096, 'host::');
  send('OPEN', 7, 0, `exec:echo ${'x'.repeat(5000)}\0`);
  await expect.poll(seen, PATIENT).toBe('CNXN OKAY WRTE');
  send('OPEN', 8, 0, 'nothing:\0');
  await expect.poll(seen, PATIENT).toBe('CNXN OKAY WRTE CLSE');
  send('OKAY', 7, 1);
  send('OPEN', 9, 0, 'nothing:\0');
  await expect.poll(seen, PATIENT).toBe('CNXN OKAY WRTE CLSE WRTE CLSE');
  socket.destroy();
});
