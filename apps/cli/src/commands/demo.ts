import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { print, readArguments, serverCommand, type Command } from '../command.ts';
import { JOURNEY } from './journey.ts';

export const demo: Command = {
  usage: '',
  summary: 'Drive the simulator through the real MCP server; needs no adb',
  async run(argv) {
    const { settings } = readArguments(argv, {}, 0);
    const { connectStdio } = await import('@thumbwright/mcp/client');
    // A home of its own keeps the user's config, keys and traces out of it.
    const home = await mkdtemp(join(tmpdir(), 'thumbwright-demo-'));
    const api = String(settings.simulatorApi);
    const flags = ['--simulator', '--simulator-api', api, '--profile', 'game'];
    flags.push('--simulator-latency', settings.simulatorLatency);
    const client = await connectStdio({ ...serverCommand(flags), env: { THUMBWRIGHT_HOME: home } });
    try {
      print('An MCP client drives a simulated Android device through thumbwright-mcp.');
      for (const [title, steps] of Object.entries(JOURNEY)) {
        print(`\n# ${title}`);
        for (const [tool, args] of steps) {
          print(`\n> ${tool} ${JSON.stringify(args)}`);
          const { text, isError } = await client.call(tool, args);
          print(text);
          if (isError) return 1;
        }
      }
      print('\nDone. For a real phone, plug it in and run the doctor command.');
      return 0;
    } finally {
      await client.close();
      await rm(home, { recursive: true, force: true });
    }
  },
};
