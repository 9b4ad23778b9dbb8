import { expect, onTestFinished, test } from 'vitest';
import { cli, rig, scratch } from '#harness';
import { needs } from '#testing';
import { servePages, WEB_SUITE } from '../../../scripts/web-pages.ts';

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
