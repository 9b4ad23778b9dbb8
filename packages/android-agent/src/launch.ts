import { createHash, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { AdbDevice, ShellProcess } from '@thumbwright/adb';
import { abortable, messageOf, quote, withDeadline } from '@thumbwright/core';
import { agentFailed } from './errors.ts';

const JAR = new URL('../device/agent.jar', import.meta.url);
const MAIN_CLASS = 'dev.thumbwright.agent.android.Main';
/** app_process aborts when it cannot load the main class. */
const ABORTED = 134;
const EXIT_TIMEOUT_MS = 2000;
const KEPT_CHARACTERS = 4000;

/** The on-device agent's process, listening for its one client. */
export interface AgentProcess {
  /** Ends the process, once it has had time to release its input and exit by itself. */
  stop: () => Promise<void>;
  socketName: string;
  token: string;
  recentOutput: () => string;
}

export async function launch(device: AdbDevice, signal: AbortSignal): Promise<AgentProcess> {
  const jar = await readFile(JAR).catch((error: unknown) => {
    throw agentFailed(`the agent's jar cannot be read (${messageOf(error)})`);
  });
  const hash = createHash('sha256').update(jar).digest('hex').slice(0, 16);
  const path = `/data/local/tmp/thumbwright-agent-${hash}.jar`;
  // Android 14 refuses to load code from a writable file, for most users.
  const push = (): Promise<void> => device.push(jar, path, { mode: 0o444, signal });

  const present = (await device.shell(['ls', path], { signal })).exitCode === 0;
  if (!present) await push();
  let outcome = await run(device, path, signal);
  if (present && 'exitCode' in outcome && outcome.exitCode === ABORTED) {
    // The file has the right name, but may be damaged.
    await push();
    outcome = await run(device, path, signal);
  }
  if (!('exitCode' in outcome)) return outcome;
  const ending = outcome.exitCode === undefined ? 'was cut off' : `exited with ${outcome.exitCode}`;
  const said = outcome.said ? quote(outcome.said) : 'nothing';
  throw agentFailed(`the agent did not start: it ${ending} and said ${said}`);
}

async function run(
  device: AdbDevice,
  path: string,
  signal: AbortSignal,
): Promise<AgentProcess | { exitCode: number | undefined; said: string }> {
  const socketName = `thumbwright-${randomBytes(12).toString('hex')}`;
  const token = randomBytes(24).toString('hex');
  const printed = { stdout: '', stderr: '' };
  let onReady: (pid: string) => void = () => undefined;
  const ready = new Promise<string>((resolve) => (onReady = resolve));
  // Without nohup, losing the host would kill the agent before it could lift its fingers.
  // Subprocess::PassDataStreams: https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/shell_service.cpp#L602
  const argv = ['env', `CLASSPATH=${path}`, 'nohup', 'app_process', '/', MAIN_CLASS, socketName];
  const process = await device.spawn(argv, {
    signal,
    onOutput(chunk, stream) {
      printed[stream] = (printed[stream] + chunk.toString()).slice(-KEPT_CHARACTERS);
      // Some vendors' runtimes print lines of their own first.
      const pid = /^ready (\d+)\r?\n/m.exec(printed.stdout)?.[1];
      if (pid) onReady(pid);
    },
  });
  const recentOutput = (): string => withoutStackFrames(printed.stderr);
  try {
    // Any app can read a command line from /proc on some devices, but not a pipe.
    process.write(`${token}\n`);
    const outcome = await abortable(Promise.race([ready, process.exited]), signal);
    if (typeof outcome === 'string') {
      let stopping: Promise<void> | undefined;
      return {
        stop: () => (stopping ??= stop(device, process, outcome)),
        socketName,
        token,
        recentOutput,
      };
    }
    return { exitCode: outcome, said: recentOutput() || withoutStackFrames(printed.stdout) };
  } catch (error) {
    process.hangUp();
    throw error;
  }
}

/** A frozen agent ignores the hang-up, and would keep the UiAutomation slot from `uiautomator`. */
async function stop(device: AdbDevice, process: ShellProcess, pid: string): Promise<void> {
  const deadline = { what: 'the agent', timeoutMs: EXIT_TIMEOUT_MS };
  try {
    await withDeadline(deadline, (signal) => abortable(process.exited, signal));
  } catch {
    // Its shell is still open, so the pid is still the agent's.
    await device.shell(['kill', '-9', pid], { timeoutMs: EXIT_TIMEOUT_MS }).catch(() => undefined);
    process.hangUp();
  }
}

function withoutStackFrames(output: string): string {
  return output
    .replace(/^[ \t]+(at |\.\.\. \d).*\n?/gm, '')
    .trim()
    .slice(-400);
}
