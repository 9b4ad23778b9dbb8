import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { badArgument } from '@thumbwright/core';
import { Host } from '@thumbwright/runtime';
import { exitThrough } from '@thumbwright/settings';
import { JSON_FLAG, print, readArguments, wholeNumber, type Command } from '../command.ts';
import { hostOptions } from '../offer.ts';

const FLAGS = { port: { type: 'string' }, 'no-open': { type: 'boolean' }, ...JSON_FLAG } as const;
const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['cmd', '/c', 'start', ''],
};

export const mirror: Command = {
  usage: '[--port N]',
  summary: 'Watch and drive your devices in the browser',
  help: () => [
    '--port N   Where to listen, on this machine only (default: a free port)',
    '--no-open  Print the link without opening it',
  ],
  async run(argv) {
    const { settings, flags } = readArguments(argv, FLAGS, 0);
    if (settings.server !== undefined) {
      const hint = "Open the rig's address in a browser, or leave out --server.";
      throw badArgument('a rig serves a console of its own', hint);
    }
    const port = wholeNumber('port', flags.port, 65_535) ?? 0;
    const { ConsoleServer, serveWeb, Tokens } = await import('@thumbwright/http');
    // The on-device agent would take Android's one automation slot from the agent that is watched.
    const backend = settings.backend === 'scrcpy' ? 'scrcpy' : 'adb';
    const host = new Host({ ...settings, backend }, await hostOptions(settings));
    // As with `approve`: an agent that ran this command must not be able to answer for itself.
    const person = process.stdin.isTTY && process.stdout.isTTY;
    const manifest = createRequire(import.meta.url).resolve('@thumbwright/console/package.json');
    const server = new ConsoleServer(host, {
      page: join(dirname(manifest), 'dist'),
      mode: 'mirror',
      cannotApprove: person ? undefined : 'To approve here, start the mirror in a terminal.',
    });
    const token = randomBytes(24).toString('hex');
    const web = await serveWeb({
      host: '127.0.0.1',
      port,
      tokens: new Tokens([{ name: 'mirror', operator: true, token }]),
      mounts: [server.mount],
      log: (level, ...rest) => host.log(level === 'info' ? 'debug' : level, ...rest),
    });
    server.attach(web);
    exitThrough(async () => {
      await server.close();
      await Promise.all([web.close(), host.close()]);
    });
    const url = `${web.url}/#token=${token}`;
    print(flags.json ? JSON.stringify({ url }) : `The mirror is at ${url}\nStop it with Ctrl+C.`);
    if (person && !flags['no-open'] && !flags.json) open(url);
    return new Promise(() => undefined);
  },
};

/** Where there is no browser to open, the printed link is enough. */
function open(url: string): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { stdio: 'ignore', detached: true, windowsHide: true })
    .on('error', () => undefined)
    .unref();
}
