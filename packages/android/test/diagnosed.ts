import type { AdbDevice } from '@thumbwright/adb';

export const APP = 'com.example.app';

type Answer = string | (() => string);

/** A device that gives each command the answer under the longest key that it starts with. */
export function answering(answers: Record<string, Answer>, app = APP): AdbDevice {
  const all: Record<string, Answer> = {
    // 2026-12-31 12:00:00 where the device is.
    date: '1798698600.000000000 +0530\n',
    'cmd package query-activities': `${app}/.Main\n`,
    ...answers,
  };
  const shell: AdbDevice['shell'] = async (argv, { onStdout } = {}) => {
    const [key = ''] = Object.keys(all)
      .filter((start) => argv.join(' ').startsWith(start))
      .sort((a, b) => b.length - a.length);
    const answer = all[key] ?? '';
    const stdout = Buffer.from(typeof answer === 'string' ? answer : answer());
    onStdout?.(stdout);
    return { stdout, stderr: Buffer.alloc(0), exitCode: 0 };
  };
  return { serial: 'answering', shell } as AdbDevice;
}

/** One message, as logcat prints it. */
export function logged(time: string, pid: number, levelAndTag: string, message: string): string[] {
  return message.split('\n').map((line) => `${time} ${pid} ${pid} ${levelAndTag}: ${line}`);
}
