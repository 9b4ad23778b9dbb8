import { expect, onTestFinished, test } from 'vitest';
import { cli, rig, scratch } from '#harness';
import { needs } from '#testing';
import { servePages, WEB_SUITE } from '../../../scripts/web-pages.ts';
import { csvProject } from '../../../test/suites.ts';

test.skipIf(!needs.chromium || !needs.chromedriver).each(['selenium', 'playwright'])(
  'one suite, with a tap on text in a WebGL canvas, passes in Chromium through %s',
  { timeout: 240_000 },
  async (driver) => {
    const pages = await servePages();
    onTestFinished(pages.close);
    const { env } = await rig();
    const capabilities = JSON.stringify({ browserURL: pages.url });
    const flags = ['--driver', driver, '--capabilities', capabilities, '--out', scratch()];
    const { code, stdout } = await cli(['run', WEB_SUITE, ...flags], {
      ...env,
      PATH: process.env.PATH,
    });
    expect(stdout).toContain('3 passed, 0 failed');
    expect(code).toBe(0);
  },
);

test.skipIf(!needs.chromium || !needs.chromedriver).each(['selenium', 'playwright'])(
  'CSS needs no css= on a page, through %s',
  { timeout: 240_000 },
  async (driver) => {
    const pages = await servePages();
    onTestFinished(pages.close);
    const { env } = await rig();
    const folder = csvProject({
      Found: [
        `Launch App,${pages.url}`,
        'Detect And Press,[1] Draft,0',
        'Enter Text,#name,Kim',
        'Enter Text,input[type=password],open sesame',
        'Press Element,button.primary',
        'Assert Presence,contains=Welcome,5',
        'Is Element,.primary,invisible,5',
      ],
      'Not gone': ['Is Element,#status,invisible,0'],
    });
    const flags = ['--driver', driver, '--screenshots', 'none'];
    const { stdout } = await cli(['run', folder, ...flags], { ...env, PATH: process.env.PATH });
    expect(stdout).toContain('passed "Found"');
    expect(stdout).toContain('"css=#status" is still there');
  },
);
