import { stat } from 'node:fs/promises';
import { quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import { readText } from '../../project/text.ts';

const MAX_YAML_BYTES = 1_000_000;

export async function readYamlText(path: string, host: HostAccess): Promise<string> {
  const real = await host.locate(path);
  const info = await stat(real).catch(() => undefined);
  if (info && info.size > MAX_YAML_BYTES) throw bad('the file is over 1 MB', 'Split it.');
  return readable(real);
}

/** The text of a file that the host has located. */
export function readable(real: string): Promise<string> {
  return readText(real).catch((error: unknown) => {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw bad(`${quote(real, 200)} cannot be read (${code})`, 'Check its permissions.');
  });
}
