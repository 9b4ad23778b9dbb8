import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../apps/mcp-http/dist/main.js', import.meta.url));

export interface Rig {
  url: string;
  /** The link to its console, with the token. Empty for a rig that has tokens of its own. */
  consoleLink: string;
  /** The value of a metric that has no labels. */
  metric: (name: string) => Promise<number>;
  stop: () => Promise<unknown>;
}

/** Starts the built `thumbwright-http` on a free port of loopback. */
export async function startRig(home: string, flags: string[], env = {}): Promise<Rig> {
  const child = spawn(process.execPath, [MAIN, '--port', '0', '--log-level', 'warn', ...flags], {
    env: { THUMBWRIGHT_OFFLINE: '1', THUMBWRIGHT_HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill());
  const ended = once(child, 'exit');
  const first = await Promise.race([once(child.stdout, 'data'), ended]);
  const [url] = /http:\S+/.exec(String(first)) ?? [];
  if (!url) throw new Error('The rig did not start. Run pnpm build.');
  return {
    url,
    consoleLink: /console at (\S+)/.exec(String(first))?.[1] ?? '',
    async metric(name) {
      const text = await (await fetch(`${url}/metrics`)).text();
      return Number(new RegExp(`^${name} (\\S+)`, 'm').exec(text)?.[1]);
    },
    stop: () => (child.kill(), ended),
  };
}
