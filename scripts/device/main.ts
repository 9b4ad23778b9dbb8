// Tries each backend and display of one device, and prints a table. See docs/hardware.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DeviceChecker, printRow, results } from './checker.ts';
import { checkBackend } from './checks.ts';
import { checkInstalling } from './destructive.ts';

const USAGE =
  'Usage: pnpm test:device --serial SERIAL [--app PACKAGE] [--tap TARGET] [--scrcpy PATH] [--destructive --apk FILE]';
const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: {
    serial: text,
    app: { ...text, default: 'com.android.settings' },
    tap: text,
    scrcpy: text,
    apk: text,
    destructive: { type: 'boolean', default: false },
  },
});
const { serial, scrcpy, destructive } = values;
if (serial === undefined || destructive !== (values.apk !== undefined)) {
  const fault = serial ? '--destructive and --apk go together.' : 'No device is chosen for you.';
  console.error(`${fault}\n${USAGE}`);
  process.exit(2);
}

const home = mkdtempSync(join(tmpdir(), 'thumbwright-device-'));
const shared = ['--device', serial, ...(scrcpy ? ['--scrcpy', scrcpy] : [])];

async function on(
  backend: string,
  work: (checker: DeviceChecker) => Promise<unknown>,
  flags: string[] = [],
): Promise<void> {
  const checker = new DeviceChecker(backend);
  await checker.start(home, [...shared, ...flags]);
  await work(checker).finally(() => checker.close());
}

try {
  type Identity = { manufacturer: string; model: string; api: number };
  let device: Identity | undefined;
  printRow('Backend', 'Display', 'Check', 'Result', 'ms', 'Note');
  printRow(...Array<string>(6).fill('-'));
  await on(
    'adb',
    async (checker) => (device = await checker.check<Identity>('inspect_device', {})),
  );
  if (device) {
    for (const backend of ['adb', 'agent', 'scrcpy']) {
      await on(backend, (checker) => checkBackend(checker, values));
    }
    if (values.apk !== undefined) {
      // pnpm runs scripts in the checkout, and says where it was called.
      const apk = resolve(process.env.INIT_CWD ?? '.', values.apk);
      const flags = ['--approval', 'auto', '--host-root', dirname(apk)];
      await on('adb', (checker) => checkInstalling(checker, apk), flags);
    }
    const host = `Node ${process.version} on ${process.platform} ${process.arch}`;
    console.log(`\n${device.manufacturer} ${device.model}, API ${device.api}; ${host}`);
  }
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
const count = (result: string): string =>
  `${results.filter((each) => each === result).length} ${result.toLowerCase()}`;
console.log(['ok', 'FAILED', 'skipped'].map(count).join(', '));
process.exitCode = results.includes('FAILED') ? 1 : 0;
