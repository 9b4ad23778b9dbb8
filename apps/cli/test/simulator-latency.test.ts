import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, cli, mcpClient, NODE, scratch } from '#harness';

// Only a simulator with phone timings gives its dumps a phone's size.
const DUMP = { command: 'dumpsys display' };
const PADDED = 'mUnsimulatedFields';
const dumpBy = async (env, ...flags) =>
  (await cli(['call', ...flags, '--profile', 'shell', 'shell', JSON.stringify(DUMP)], env)).stdout;

test('the latency comes from a flag, a variable or the config file', async () => {
  const env = { THUMBWRIGHT_HOME: scratch() };
  writeFileSync(join(env.THUMBWRIGHT_HOME, 'config.json'), '{ "simulator_latency": "wifi" }');
  expect(await dumpBy(env, '--simulator')).toContain(PADDED);
  const plain = await dumpBy(env, '--simulator', '--simulator-latency', 'none');
  expect(plain).toContain('DISPLAY MANAGER');
  expect(plain).not.toContain(PADDED);

  const variables = { THUMBWRIGHT_HOME: scratch(), THUMBWRIGHT_SIMULATOR_LATENCY: 'usb' };
  const { ok } = await mcpClient(variables, { flags: ['--simulator', '--profile', 'shell'] });
  expect(await ok('shell', DUMP)).toContain(PADDED);

  expect(await cli(['observe', '--simulator', '--simulator-latency', '3g'], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be "3g". Give one of none, usb, wifi.'),
  });
});

test.each(['--simulator-latency=wifi', '--realistic'])('simulate takes %s', async (flag) => {
  const env = { THUMBWRIGHT_HOME: scratch() };
  const child = spawn(NODE, [CLI, 'simulate', '--json', flag], { env });
  onTestFinished(() => void child.kill());
  const { server_port } = JSON.parse((await once(child.stdout, 'data'))[0]);
  const socket = { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${server_port}` };
  expect(await dumpBy({ ...env, ...socket })).toContain(PADDED);
});
