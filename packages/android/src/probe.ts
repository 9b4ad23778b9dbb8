import type { AdbDevice } from '@thumbwright/adb';
import { abortable, quote, ThumbwrightError } from '@thumbwright/core';
import { commandFailed, read, readText } from './commands.ts';
import { readIdentity } from './identity.ts';
import { parseInputHelp, type InputCapabilities } from './input/help.ts';

export interface DeviceDescription {
  api: number;
  /** The Android version, as people name it. */
  release: string;
  model: string;
  input: InputCapabilities;
}

const PROBE = { timeoutMs: 10_000, maxBytes: 256 * 1024 };

/** One answer, shared by all who ask. A failure is not kept. */
class Remembered<T> {
  value: T | undefined;
  #pending: Promise<T> | undefined;
  readonly #find: () => Promise<T>;

  constructor(find: () => Promise<T>) {
    this.#find = find;
  }

  /** The search outlives a caller who cancels, since others may be waiting for it. */
  get(signal: AbortSignal | undefined): Promise<T> {
    if (!this.#pending) {
      const pending = (this.#pending = this.#find());
      pending.then(
        (value) => this.#pending === pending && (this.value = value),
        () => this.#pending === pending && this.forget(),
      );
    }
    return abortable(this.#pending, signal);
  }

  forget(): void {
    this.#pending = undefined;
    this.value = undefined;
  }
}

/** What a device is and what it can do, asked once. */
export class Probe {
  readonly #build: Remembered<Omit<DeviceDescription, 'input'>>;
  readonly #input: Remembered<InputCapabilities>;
  readonly #identity: Remembered<string>;

  constructor(device: AdbDevice) {
    this.#build = new Remembered(() => readBuild(device));
    this.#input = new Remembered(() => readInput(device));
    this.#identity = new Remembered(() => readIdentity(device, PROBE));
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

  forget(): void {
    this.#build.forget();
    this.#input.forget();
    this.#identity.forget();
  }
}

async function readBuild(device: AdbDevice): Promise<Omit<DeviceDescription, 'input'>> {
  const property = async (name: string): Promise<string> =>
    (await readText(device, ['getprop', name], PROBE)).trim();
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
  const result = await read(device, ['input'], PROBE);
  const capabilities = parseInputHelp(`${result.stdout.toString()}\n${result.stderr.toString()}`);
  if (!capabilities) throw commandFailed(['input'], result);
  return capabilities;
}
