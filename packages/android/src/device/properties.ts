import { decodeText } from '@thumbwright/core';

/** Reads what a bare `getprop` prints. A value may span lines, and may hold brackets. */
export function parseProperties(dump: string | Uint8Array): Map<string, string> {
  const entries = decodeText(dump)
    .replaceAll('\r\n', '\n')
    .split(/^(?=\[[^\s\]]+\]: \[)/m)
    .map((entry) => /^\[([^\s\]]+)\]: \[(.*)\]/s.exec(entry));
  return new Map(entries.flatMap((match) => (match ? [[match[1] ?? '', match[2] ?? '']] : [])));
}

export interface Build {
  manufacturer?: string;
  model?: string;
  release?: string;
  api?: number;
  securityPatch?: string;
  /** `user` on a retail device. */
  type?: string;
  abis: string[];
  locale?: string;
  timeZone?: string;
  emulator: boolean;
}

export function buildOf(properties: ReadonlyMap<string, string>): Build {
  const first = (...names: string[]): string | undefined =>
    names.map((name) => properties.get(name)).find(Boolean);
  return {
    manufacturer: first('ro.product.manufacturer'),
    model: first('ro.product.model'),
    release: first('ro.build.version.release'),
    api: Number(first('ro.build.version.sdk')) || undefined,
    securityPatch: first('ro.build.version.security_patch'),
    type: first('ro.build.type'),
    abis: first('ro.product.cpu.abilist', 'ro.product.cpu.abi')?.split(',') ?? [],
    // The first is set only once someone has chosen a language.
    locale: first('persist.sys.locale', 'ro.product.locale'),
    timeZone: first('persist.sys.timezone'),
    emulator: first('ro.boot.qemu', 'ro.kernel.qemu') === '1',
  };
}
