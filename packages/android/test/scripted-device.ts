import { quoteArgs, type ShellResult } from '@thumbwright/adb';
import { AndroidDriver } from '@thumbwright/android';
import { SimulatedDevice } from '@thumbwright/simulator';

type Reply =
  string | Uint8Array | { stdout?: string | Uint8Array; stderr?: string; exitCode?: number };
export type Script = Record<string, Reply | ((argv: readonly string[]) => Reply)>;

const HELP = `Usage: input [<source>] [-d DISPLAY_ID] <command> [<arg>...]
  keyevent [--longpress] <key code number or name> ...
  motionevent <DOWN|UP|MOVE> <x> <y>`;

/**
 * A driver over fixed replies, for output that the simulator does not produce. A command gets the
 * reply under the longest key that it starts with.
 */
export function scripted(script: Script, { api = 33, help = HELP } = {}) {
  const replies: Script = {
    'getprop ro.build.version.sdk': `${api}\n`,
    input: (argv) => (argv.length === 1 ? help : ''),
    ...script,
  };
  const commands: (readonly string[])[] = [];
  function answer(argv: readonly string[]): ShellResult {
    commands.push(argv);
    const [key = ''] = Object.keys(replies)
      .filter((start) => argv.join(' ').startsWith(start))
      .sort((a, b) => b.length - a.length);
    const entry = replies[key] ?? '';
    const reply = typeof entry === 'function' ? entry(argv) : entry;
    const parts =
      typeof reply === 'string' || reply instanceof Uint8Array ? { stdout: reply } : reply;
    const [stdout, stderr] = [Buffer.from(parts.stdout ?? ''), Buffer.from(parts.stderr ?? '')];
    return { stdout, stderr, exitCode: parts.exitCode ?? 0 };
  }

  /** A script runs in the simulator's shell, with Android's own programs answered from here. */
  async function runScript(argv: readonly string[]): Promise<ShellResult> {
    const device = new SimulatedDevice();
    for (const name of ['dumpsys', 'input', 'screencap']) {
      device.phone.programs.set(name, (args, { out, err }) => {
        const { stdout, stderr, exitCode } = answer([name, ...args]);
        out(stdout);
        err(stderr);
        return exitCode;
      });
    }
    const { stdout, stderr, exitCode } = await device.shell(quoteArgs(argv));
    return { stdout, stderr: Buffer.from(stderr), exitCode };
  }

  const driver = new AndroidDriver(
    {
      serial: 'scripted',
      async shell(argv, { onStdout } = {}): Promise<ShellResult> {
        const result = argv[0] === 'sh' ? await runScript(argv) : answer(argv);
        for (let at = 0; onStdout && at < result.stdout.length; at += 65_521) {
          onStdout(result.stdout.subarray(at, at + 65_521));
        }
        return result;
      },
    },
    { backend: 'adb' },
  );
  /** The calls of a program that had arguments. */
  const calls = (program: string) => commands.filter((argv) => argv[0] === program && argv[1]);
  const lines = (program: string) => calls(program).map((argv) => argv.slice(1).join(' '));
  return { driver, calls, lines };
}

/** Replies that make these components the launcher's. */
export const launchable = (...components: string[]): Script => ({
  'cmd package query-activities': (argv) =>
    argv.includes('android.intent.category.LAUNCHER')
      ? components.map((name, at) => `  Activity #${at}:\n    priority=0\n    ${name}\n`).join('')
      : 'No activities found\n',
  'pm path': { exitCode: 1 },
  date: '1700000000.123456789\n',
});
