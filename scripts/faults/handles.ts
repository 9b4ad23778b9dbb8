// What the stdio server holds open, seen from outside it.
import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import type { Fixture } from './fixture.ts';

export const CAN_COUNT_HANDLES = existsSync('/proc/self/fd');
/** The agent's shell and its socket. */
const PER_AGENT = 2;

/** Its sockets and open files, without those that a running agent needs. */
export function openHandles({ pid, phone }: Fixture): number {
  if (!CAN_COUNT_HANDLES) return 0;
  const folder = `/proc/${pid}/fd`;
  const links = existsSync(folder) ? readdirSync(folder) : [];
  const open = links.filter((name) => /^(socket:|\/(?!dev\/))/.test(linkOf(`${folder}/${name}`)));
  return open.length - (phone.agentRunning ? PER_AGENT : 0);
}

function linkOf(path: string): string {
  try {
    return readlinkSync(path);
  } catch {
    // It was closed since the folder was listed.
    return '';
  }
}

/** What is still on the device. The agent's jar is kept there on purpose. */
export function leftOnDevice({ phone }: Fixture): string[] {
  const files = phone.files.list('/data/local/tmp') ?? [];
  return [
    ...files.filter((name) => !name.endsWith('.jar')).map((name) => `the file ${name}`),
    ...[...phone.phone.agents].map((pid) => `agent process ${pid}`),
    ...(phone.phone.automationBusy ? ['the UiAutomation connection'] : []),
  ];
}
