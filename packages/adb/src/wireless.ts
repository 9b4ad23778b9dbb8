import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import type { Server } from './server.ts';

export interface WirelessOptions {
  signal?: AbortSignal;
  /** 20 s by default. */
  timeoutMs?: number;
}

const ADDRESS = /^(?:\w[\w.-]*|\[[\w:.%]+\])(?::(\d{1,5}))?$/;
const SAME_NETWORK = 'Check that Wireless debugging is on and that both are on the same network';

/**
 * Attaches and detaches devices over the network. adb reports most failures here as text after an
 * OKAY. See connect_service and pair_service:
 * https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/services.cpp
 */
export class Wireless {
  readonly #server: Server;

  constructor(server: Server) {
    this.#server = server;
  }

  /** Gives the serial of the device, which may not be ready yet. The port defaults to 5555. */
  async connect(address: string, options: WirelessOptions = {}): Promise<string> {
    checkAddress(address);
    const reply = await this.#request(`host:connect:${address}`, address, options);
    const serial = /^(?:already )?connected to (\S+)/.exec(reply)?.[1];
    if (serial) return serial;
    if (reply.startsWith('failed to authenticate')) {
      const hint = 'Accept the prompt on the device, or pair with it first.';
      throw new ThumbwrightError('DEVICE_UNAUTHORIZED', `${address} is not authorized`, hint);
    }
    throw new ThumbwrightError(
      'CONNECT_FAILED',
      `adb did not connect to ${address}: ${quote(reply, 200)}`,
      `${SAME_NETWORK}, and pair first. The port changes each time it is turned on, and is not the pairing port.`,
    );
  }

  /** The address and the code are those in the device's pairing dialog. */
  async pair(address: string, code: string, options: WirelessOptions = {}): Promise<void> {
    const dialog = 'Open "Pair device with pairing code" and use the port and code that it shows.';
    if (checkAddress(address) === undefined) {
      throw badArgument(`${address} has no port`, dialog);
    }
    if (!/^\d{6}$/.test(code)) {
      throw badArgument('the pairing code is not six digits', dialog);
    }
    const reply = await this.#request(`host:pair:${code}:${address}`, address, options);
    if (reply.startsWith('Successfully paired')) return;
    if (reply.includes('unknown host service')) {
      const hint = 'Install platform-tools 30 or later, and run "adb kill-server".';
      throw new ThumbwrightError('UNSUPPORTED', 'this adb server is too old to pair', hint);
    }
    const cause = reply.includes('Wrong password')
      ? `the pairing code for ${address} is wrong or has expired`
      : `adb did not pair with ${address}: ${quote(reply.replaceAll(code, '******'), 200)}`;
    throw new ThumbwrightError('PAIRING_FAILED', cause, dialog);
  }

  async disconnect(address: string, options: WirelessOptions = {}): Promise<void> {
    // With an empty address, adb would disconnect every device. See handle_host_request:
    // https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/adb.cpp
    checkAddress(address);
    const reply = await this.#request(`host:disconnect:${address}`, address, options);
    if (reply.startsWith('disconnected')) return;
    throw new ThumbwrightError(
      'NO_DEVICE',
      `adb did not disconnect ${address}: ${quote(reply, 200)}`,
      'List the devices, and give the address of one that is on the network.',
    );
  }

  /** Gives the text of the server's reply, after an OKAY or a FAIL alike. */
  #request(service: string, address: string, options: WirelessOptions): Promise<string> {
    const { signal: caller, timeoutMs = 20_000 } = options;
    return this.#server.run({ what: address, timeoutMs, signal: caller }, async (signal) => {
      const connection = await this.#server.open(signal);
      await connection.send(service);
      // Newer servers follow the OKAY with a FAIL when pairing goes wrong.
      const next = (await connection.read(4)).toString('latin1');
      return connection.readValue(next === 'FAIL' ? undefined : next);
    });
  }
}

/** Gives the port, if the address has one. */
function checkAddress(address: string): number | undefined {
  const match = ADDRESS.exec(address);
  const port = match?.[1] === undefined ? undefined : Number(match[1]);
  if (match && address.length < 300 && port !== 0 && (port ?? 0) < 65_536) return port;
  const cause = `${quote(address, 80)} is not a network address`;
  throw badArgument(cause, 'Give host:port, as the device shows it.');
}
