import type { AdbOptions } from '@thumbwright/adb';
import { Device, type DeviceOptions } from '@thumbwright/device';
import { Ocr } from '@thumbwright/ocr';
import { Android } from './android.ts';
import type { BackendOptions } from './backends/backends.ts';

export interface ConnectOptions extends AdbOptions, BackendOptions, Omit<DeviceOptions, 'onClose'> {
  /** A serial. By default ANDROID_SERIAL, or else the only usable device. */
  device?: string;
  signal?: AbortSignal;
}

/** Opens one device. Closing it closes the connection too. */
export async function connect(options: ConnectOptions = {}): Promise<Device> {
  const { env = process.env, signal } = options;
  const android = new Android(options);
  const ownOcr = options.ocr ? undefined : new Ocr();
  const onClose = async (): Promise<void> => {
    await Promise.all([android.close(), ownOcr?.close()]);
  };
  try {
    const id = await android.select(options.device ?? (env.ANDROID_SERIAL || undefined), signal);
    return new Device(android.driver(id), { ...options, ocr: options.ocr ?? ownOcr, onClose });
  } catch (error) {
    await onClose();
    throw error;
  }
}
