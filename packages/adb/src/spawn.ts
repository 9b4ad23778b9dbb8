import { quote } from '@thumbwright/core';
import type { Connection } from './connection.ts';
import { EXIT, packetParser, serviceFor, STDERR } from './shell.ts';
import { stdinPackets } from './stdin.ts';
import { openStream, type DeviceContext, type StreamOptions } from './stream.ts';

export interface SpawnOptions extends StreamOptions {
  /** Takes the output as it arrives. None of it is kept. */
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
}

/** A program that runs on the device until it exits or its connection closes. */
export interface ShellProcess {
  /** Gives `undefined` when the connection ended without an exit code. It never rejects. */
  readonly exited: Promise<number | undefined>;
  /** Writes to its stdin. */
  write(data: string | Uint8Array): void;
  /** Closes the connection, upon which the device sends it SIGHUP. */
  hangUp(): void;
}

export async function spawnShell(
  context: DeviceContext,
  argv: readonly string[],
  options: SpawnOptions,
): Promise<ShellProcess> {
  const connection = await openStream(context, serviceFor(argv), quote(argv[0] ?? '', 40), options);
  return {
    exited: readUntilExit(connection, options).catch(() => undefined),
    write(data) {
      if (connection.socket.writable) connection.socket.write(stdinPackets(Buffer.from(data)));
    },
    hangUp: () => void connection.socket.destroy(),
  };
}

async function readUntilExit(
  connection: Connection,
  { onOutput }: SpawnOptions,
): Promise<number | undefined> {
  let exitCode: number | undefined;
  const parse = packetParser((id, data) => {
    if (id === EXIT) exitCode ??= data.readUInt8(0);
    else if (exitCode === undefined) onOutput?.(data, id === STDERR ? 'stderr' : 'stdout');
  });
  for await (const chunk of connection.socket as AsyncIterable<Buffer>) {
    parse(chunk);
    if (exitCode !== undefined) break;
  }
  return exitCode;
}
