// Makes docs/report.png: runs a suite that fails on the simulator, and photographs its report.
// It needs Chromium and `pnpm build`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { findProgram } from '../packages/core/src/find-program.ts';

const SUITE = `Test Cases:
  - Sign in: [Sign in]
  - Remove a row: [Sign in, Rows]
Modules:
  - Sign in:
      - Launch App dev.thumbwright.demo clear=true
      - Enter Text Email ada@example.com
      - Enter Text Password "@:hunter22"
      - Press Element "Sign in"
  - Rows:
      - Press Element "Identical row"
      - Press Element "target:Beta >> Remove"
      - Assert Presence Gamma
`;
const inRepository = (path: string): string =>
  fileURLToPath(new URL(`../${path}`, import.meta.url));

const chromium = findProgram('chromium') ?? findProgram('google-chrome');
if (!chromium) throw new Error('Chromium is not on the PATH.');
const folder = mkdtempSync(join(tmpdir(), 'thumbwright-report-'));
const project = join(folder, 'demo');
try {
  mkdirSync(project);
  writeFileSync(join(project, 'rows.yaml'), SUITE);
  const run = [
    inRepository('apps/cli/dist/main.js'),
    'run',
    'rows.yaml',
    '--simulator',
    '--out',
    'out',
  ];
  const env = { THUMBWRIGHT_HOME: join(folder, 'home'), THUMBWRIGHT_OFFLINE: '1' };
  const { status } = spawnSync(process.execPath, run, { cwd: project, env, stdio: 'inherit' });
  if (status !== 1)
    throw new Error(`The suite was meant to fail a case, and ended with ${status}.`);
  const picture = join(folder, 'page.png');
  execFileSync(
    chromium,
    [
      '--headless',
      // Chromium's sandbox does not start as root, as in a container.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      '--hide-scrollbars',
      '--window-size=1000,960',
      `--user-data-dir=${join(folder, 'profile')}`,
      `--screenshot=${picture}`,
      pathToFileURL(join(project, 'out/report.html')).href,
    ],
    { stdio: 'ignore' },
  );
  await sharp(picture).png({ palette: true, colours: 128 }).toFile(inRepository('docs/report.png'));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
