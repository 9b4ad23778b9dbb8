import type { AdbDevice, ShellOptions } from '@thumbwright/adb';
import { abortable, quote, ThumbwrightError } from '@thumbwright/core';
import { commandFailed, readText, runReadOnly } from './commands.ts';
import { SHARED_SERIAL } from './duplicates.ts';
import { parseInputHelp, type InputCapabilities } from './input/help.ts';

export interface DeviceDescription {
  api: number;
  /** The Android version, as people name it. */
  release: string;
  model: string;
  input: InputCapabilities;
}

const LIMITS = { timeoutMs: 10_000, maxBytes: 256 * 1024 };

/** A value that is loaded once and shared by all callers. A failure is not cached. */
class Cached<T> {
  value: T | undefined;
  #pending: Promise<T> | undefined;
  readonly #load: () => Promise<T>;

  constructor(load: () => Promise<T>) {
    this.#load = load;
  }

  /** The load outlives a caller who cancels, since others may be waiting for it. */
  get(signal: AbortSignal | undefined): Promise<T> {
    if (!this.#pending) {
      const pending = (this.#pending = this.#load());
      pending.then(
        (value) => this.#pending === pending && (this.value = value),
        () => this.#pending === pending && this.clear(),
      );
    }
    return abortable(this.#pending, signal);
  }

  clear(): void {
    this.#pending = undefined;
    this.value = undefined;
  }
}

/** Caches a device's build, identity and `input` capabilities. */
export class DeviceInfoCache {
  readonly #build: Cached<Omit<DeviceDescription, 'input'>>;
  readonly #input: Cached<InputCapabilities>;
  readonly #identity: Cached<string>;

  constructor(device: AdbDevice) {
    this.#build = new Cached(() => readBuild(device));
    this.#input = new Cached(() => readInput(device));
    this.#identity = new Cached(() => readIdentity(device, LIMITS));
  }

  /** What has been learnt so far, for callers that cannot wait. */
  get known(): Partial<DeviceDescription> {
    return { ...this.#build.value, input: this.#input.value };
  }

  async api(signal?: AbortSignal): Promise<number> {
    return (await this.#build.get(signal)).api;
  }

  identity(signal?: AbortSignal): Promise<string> {
    return this.#identity.get(signal);
  }

  async describe(signal?: AbortSignal): Promise<DeviceDescription> {
    const [build, input] = await Promise.all([this.#build.get(signal), this.#input.get(signal)]);
    return { ...build, input };
  }

  clear(): void {
    this.#build.clear();
    this.#input.clear();
    this.#identity.clear();
  }
}

async function readBuild(device: AdbDevice): Promise<Omit<DeviceDescription, 'input'>> {
  const property = async (name: string): Promise<string> =>
    (await readText(device, ['getprop', name], LIMITS)).trim();
  const [sdk, release, model] = await Promise.all([
    property('ro.build.version.sdk'),
    property('ro.build.version.release'),
    property('ro.product.model'),
  ]);
  if (/^\d+$/.test(sdk)) return { api: Number(sdk), release, model };
  const cause = `the device gives its API level as ${quote(sdk, 40)}`;
  throw new ThumbwrightError('COMMAND_FAILED', cause, 'Check that it runs Android.');
}

async function readInput(device: AdbDevice): Promise<InputCapabilities> {
  // The stream and the exit code that come with the help differ between versions.
  const result = await runReadOnly(device, ['input'], LIMITS);
  const capabilities = parseInputHelp(`${result.stdout.toString()}\n${result.stderr.toString()}`);
  if (!capabilities) throw commandFailed(['input'], result);
  return capabilities;
}

/**
 * Gives a lasting identity. Over Wi-Fi a phone comes back under another serial, and another phone
 * may get its old one.
 */
export async function readIdentity(device: AdbDevice, options: ShellOptions): Promise<string> {
  const hardware = (await readText(device, ['getprop', 'ro.serialno'], options)).trim();
  if (!SHARED_SERIAL.test(hardware)) return hardware;
  // Each emulator that is started takes the port of the last, but has an Android ID of its own.
  const argv = ['settings', 'get', 'secure', 'android_id'];
  const { stdout } = await runReadOnly(device, argv, options);
  return `${hardware} ${stdout.toString().trim()} at ${device.serial}`;
}
