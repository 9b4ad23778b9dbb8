// Opens each screen of an app on the framework device, acts on each element by its ref, and compares
// the replies with what the app's views really did.
import { appendFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { BACKENDS } from '../jobs/job.ts';
import { findingLines, summary } from './report.ts';
import { sweep } from './sweep.ts';

const USAGE =
  'Usage: pnpm sweep [--backend agent|adb] [--devices N] [--only TEXT]... [--every N] [--app PACKAGE] [--apk FILE] [--out FILE]';

try {
  const { values } = parseArgs({
    options: {
      backend: { type: 'string', default: 'agent' },
      devices: { type: 'string', default: '2' },
      only: { type: 'string', multiple: true },
      every: { type: 'string', default: '1' },
      app: { type: 'string', default: 'io.appium.android.apis' },
      apk: { type: 'string', multiple: true },
      out: { type: 'string' },
    },
  });
  const { only, out, app, apk: apks } = values;
  const backend = BACKENDS.find((name) => name === values.backend);
  if (!backend) throw new Error('--backend takes agent or adb.');
  if (![values.devices, values.every].every((count) => /^[1-9]\d*$/.test(count))) {
    throw new Error('--devices and --every take a whole number from 1.');
  }
  if (out) writeFileSync(out, '');
  const results = await sweep({
    backend,
    app,
    apks,
    devices: Number(values.devices),
    filter: (screen, index) =>
      index % Number(values.every) === 0 && (only?.some((text) => screen.includes(text)) ?? true),
    onScreen(result) {
      if (out) appendFileSync(out, `${JSON.stringify(result)}\n`);
      for (const line of findingLines(result)) console.log(line);
    },
  });
  if (results.length === 0) throw new Error('These flags leave no screen to sweep.');
  console.log(summary(results));
  process.exitCode = results.some((result) => findingLines(result).length > 0) ? 1 : 0;
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exit(2);
}
