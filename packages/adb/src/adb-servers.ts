import {
  asError,
  quote,
  throwIfAborted,
  ThumbwrightError,
  type DeviceEntry,
} from '@thumbwright/core';
import type { Address } from './address.ts';
import { AdbClient, type AdbDevice } from './client.ts';
import type { AdbOptions } from './server.ts';
import type { DeviceListener } from './track.ts';

export interface NamedServer extends Address {
  name: string;
}

/** Reads `name=host:port`. */
export function parseAdbServers(entries: readonly string[]): NamedServer[] {
  const servers = entries.map((entry) => {
    const [, name, v6, host = v6, port] =
      /^([\w-]+)=(?:\[(.+)\]|([^:]+)):(\d{1,5})$/.exec(entry) ?? [];
    if (name && host && Number(port) > 0 && Number(port) < 65536) {
      return { name, host, port: Number(port) };
    }
    const cause = `${quote(entry, 80)} does not name an adb server`;
    throw new ThumbwrightError('BAD_CONFIG', cause, 'Write it as name=host:port.');
  });
  const names = new Set(servers.map(({ name }) => name));
  const addresses = new Set(servers.map(({ host, port }) => `${host}:${port}`));
  if (Math.min(names.size, addresses.size) === servers.length) return servers;
  const cause = 'two adb servers have the same name or address';
  throw new ThumbwrightError('BAD_CONFIG', cause, 'List each once.');
}

/** Several adb servers as one. A device's id is `name/serial`. Pairing goes to the first server. */
export class AdbServers extends AdbClient {
  readonly #clients: Map<string, AdbClient>;
  /** The remedy to show for each server that could not be reached. */
  readonly #unreachable = new Map<string, string>();
  /** The servers to which a tracker is connected now. */
  readonly #tracked = new Set<string>();

  constructor(servers: readonly NamedServer[], { onCommand }: Pick<AdbOptions, 'onCommand'> = {}) {
    const options = servers.map(({ name, host, port }): AdbOptions => ({
      host,
      port,
      startServer: false,
      env: {},
      onCommand: (command) => onCommand?.({ ...command, device: `${name}/${command.device}` }),
    }));
    super(options[0]);
    this.#clients = new Map(servers.map(({ name }, at) => [name, new AdbClient(options[at])]));
  }

  /** A server that cannot be reached is listed as unreachable, and the others are still listed. */
  override async devices(signal?: AbortSignal): Promise<DeviceEntry[]> {
    const lists = [...this.#clients].map(async ([name, client]): Promise<DeviceEntry[]> => {
      try {
        // An unreachable server would delay every list, so it is skipped until its tracker connects.
        if (this.#tracked.has(name)) this.#unreachable.delete(name);
        if (!this.#unreachable.has(name)) return withServerName(name, await client.devices(signal));
      } catch (error) {
        throwIfAborted(signal);
        this.#unreachable.set(name, `Check that adb server: ${asError(error).message}.`);
      }
      return [{ id: `${name}/`, state: 'unreachable', remedy: this.#unreachable.get(name) }];
    });
    return (await Promise.all(lists)).flat();
  }

  override track(listener: DeviceListener): () => void {
    const lists = new Map<string, DeviceEntry[]>();
    const stops = [...this.#clients].map(([name, client]) =>
      client.track((devices) => {
        if (devices) this.#tracked.add(name);
        else this.#tracked.delete(name);
        lists.set(name, withServerName(name, devices ?? []));
        listener([...lists.values()].flat());
      }),
    );
    return () => stops.forEach((stop) => stop());
  }

  override device(id: string): AdbDevice {
    const { client, serial } = this.route(id);
    return { ...client.device(serial), serial: id };
  }

  /** The server that has a device, and the serial by which it knows it. */
  route(id: string): { client: AdbClient; serial: string } {
    const [, server = '', serial = ''] = /^([^/]*)\/(.+)$/s.exec(id) ?? [];
    const client = this.#clients.get(server);
    if (client) return { client, serial };
    const cause = `${quote(id, 80)} is on none of the adb servers`;
    throw new ThumbwrightError('NO_DEVICE', cause, 'Use an id from list_devices.');
  }

  override close(): void {
    super.close();
    for (const client of this.#clients.values()) client.close();
  }
}

function withServerName(server: string, devices: readonly DeviceEntry[]): DeviceEntry[] {
  return devices.map((entry) => ({ ...entry, id: `${server}/${entry.id}` }));
}
