// Starts the framework device's JVM, and runs commands in it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';
import type { ShellResult } from '../../packages/simulator/src/device.ts';
import type { LogInput } from '../../packages/simulator/src/system/log.ts';
import { SHORT_JVM } from './build-tools.ts';
import type { Host } from './build.ts';

const START_MS = 180_000;
const COMMAND_MS = 120_000;
const KEPT_LINES = 60;

export interface Jvm {
  run: (words: string[], signal?: AbortSignal) => Promise<ShellResult>;
  /** The output of a command that must succeed. */
  read: (...words: string[]) => Promise<string>;
  /** Resolves with the JVM's last output, once it has ended. */
  ended: Promise<string>;
  close: () => Promise<void>;
}

/** The JVM keeps its files in `folder`. It ends with this process, when its input closes. */
export async function startJvm(
  host: Host,
  folder: string,
  onLog: (entry: LogInput & { app?: string }) => void,
): Promise<Jvm> {
  const child = spawn('java', javaArguments(host, folder), { cwd: folder });
  const lastLines: string[] = [];
  const ended = once(child, 'close').then(() => lastLines.join('\n'));
  const timer = setTimeout(() => child.kill('SIGKILL'), START_MS);
  const port = await new Promise<string>((resolve, reject) => {
    const onLine = (line: string): void => {
      if (line.startsWith('log {')) onLog(JSON.parse(line.slice(4)) as LogInput);
      else if (/^port \d+$/.test(line)) resolve(line.slice(5));
      else if (lastLines.push(line) > KEPT_LINES) lastLines.shift();
    };
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine);
    ended.then((said) => reject(new Error(`The framework device did not start:\n${said}`)), reject);
  }).finally(() => clearTimeout(timer));

  async function run(words: string[], signal?: AbortSignal): Promise<ShellResult> {
    const response = await fetch(`http://127.0.0.1:${port}`, {
      method: 'POST',
      body: JSON.stringify(words),
      signal: AbortSignal.any([AbortSignal.timeout(COMMAND_MS), ...(signal ? [signal] : [])]),
    });
    return {
      stdout: Buffer.from(await response.arrayBuffer()),
      stderr: decodeURIComponent(response.headers.get('stderr') ?? ''),
      exitCode: Number(response.headers.get('exit-code')),
    };
  }

  async function read(...words: string[]): Promise<string> {
    const { stdout, stderr, exitCode } = await run(words);
    if (exitCode !== 0) throw new Error(`${words.slice(0, 3).join(' ')} failed: ${stderr}`);
    return stdout.toString();
  }

  async function close(): Promise<void> {
    child.kill('SIGKILL');
    await ended;
  }
  return { run, read, ended, close };
}

function javaArguments(host: Host, folder: string): string[] {
  const properties = {
    'agent.classes': host.agentClasses,
    'java.io.tmpdir': folder,
    'robolectric.offline': true,
    'robolectric.dependency.dir': host.frameworkFolder,
    'robolectric.allowPlatformPermissions': true,
    'sun.net.httpserver.nodelay': true,
  };
  return [
    ...SHORT_JVM,
    '-Xmx1g',
    '-XX:ReservedCodeCacheSize=256m',
    // dex2jar writes classes without the stack maps that the JVM's verifier wants.
    '-XX:+UnlockDiagnosticVMOptions',
    '-XX:-BytecodeVerificationRemote',
    ...['java.lang', 'java.io', 'jdk.internal.access'].map(
      (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
    ),
    ...Object.entries(properties).map(([name, value]) => `-D${name}=${value}`),
    '-cp',
    host.classPath.join(delimiter),
    'org.junit.runner.JUnitCore',
    'dev.thumbwright.device.Device',
  ];
}
