import { startFrameworkDevice, type FrameworkDevice } from '../framework-device/device.ts';
import type { Backend } from '../jobs/job.ts';
import { startServer } from '../jobs/server.ts';
import { ScreenSweep, type ScreenResult } from './screen.ts';

export interface SweepOptions {
  backend: Backend;
  app: string;
  apks?: string[];
  devices: number;
  /** Chooses among the app's exported activities, given as `package/activity`. */
  filter: (screen: string, index: number) => boolean;
  onScreen?: (result: ScreenResult) => void;
}

/** Sweeps an app's screens on several framework devices at once. */
export async function sweep(options: SweepOptions): Promise<ScreenResult[]> {
  const results: ScreenResult[] = [];
  let waiting: string[] | undefined;

  async function work(device: FrameworkDevice): Promise<boolean> {
    const screens = await screensOf(device, options.app);
    waiting ??= screens.filter(options.filter);
    const env = { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${device.port}` };
    const server = await startServer({ serial: device.serial, env }, options.backend);
    try {
      for (let screen = waiting.shift(); screen; screen = waiting.shift()) {
        let broke = false;
        const result = await new ScreenSweep(device, server, screen).run().catch((error: Error) => {
          broke = true;
          return { screen, notRun: `it stopped the device (${error.message})`, actions: [] };
        });
        results.push(result);
        options.onScreen?.(result);
        if (broke) return false;
      }
      return true;
    } finally {
      await server.close();
    }
  }

  async function worker(): Promise<void> {
    for (let done = false; !done;) {
      const device = await startFrameworkDevice({ apks: options.apks });
      done = await work(device).finally(device.close);
    }
  }

  await Promise.all(Array.from({ length: options.devices }, worker));
  return results.sort((a, b) => a.screen.localeCompare(b.screen));
}

async function screensOf(device: FrameworkDevice, app: string): Promise<string[]> {
  const screens = await device.activities(app);
  if (screens.length === 0) throw new Error(`${app} is not installed. Give its APK with --apk.`);
  return screens;
}
