// report.html in Chromium. It is tested here because this package has the browser's driver.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cli, rig, scratch } from '#harness';
import { needs } from '#testing';
import { htmlOf } from '../../../packages/suite/src/index.ts';
import { button, column, showOwnScreen, text } from '../../../test/own-app.ts';
import { csvProject } from '../../../test/suites.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

describe.skipIf(!needs.chromium)('a report in Chromium', { timeout: 120_000 }, () => {
  let browser, page;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: needs.chromium });
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  const boxOf = (selector) => page.locator(selector).first().boundingBox();
  /** The one shape of a kind on a screen, in the pixels of a display that is 1080 wide. */
  async function drawn(within, kind) {
    const shape = page.locator(`${within} rect.${kind}`).first();
    const screen = await shape.locator('..').boundingBox();
    const { top, bottom } = await shape.evaluate((each) => each.getBoundingClientRect().toJSON());
    return { middle: (((top + bottom) / 2 - screen.y) * 1080) / screen.width, screen };
  }
  async function show(run) {
    const file = join(scratch(), 'report.html');
    const whole = { name: 'shop', startedAt: '2026-01-01T00:00:00Z', durationMs: 1, notices: [] };
    writeFileSync(file, htmlOf({ ...whole, ...run }));
    await page.goto(pathToFileURL(file).href);
  }

  test('it opens on a failure at step 14 at any width, with its target drawn in place', async () => {
    const { env, phone } = await rig();
    showOwnScreen(phone, () => ({
      content: column([
        text('Cart'),
        button('Refresh', () => undefined),
        button(`Pay ${MARKUP}`, () => undefined),
      ]),
    }));
    const steps = [
      'Press Element,Refresh',
      ...Array(12).fill('Evaluate,n,1'),
      'Assert Presence,Pay,0',
      'Enter Text,Password,opensesame',
      'Press Element,Done',
    ];
    const folder = csvProject({ Fine: ['Assert Presence,Cart'], Pay: steps });
    const { stdout } = await cli(['run', folder, '--json'], env);
    const { steps: ran } = JSON.parse(stdout).data.cases[1];
    const file = join(folder, 'execution_output/report.html');
    expect(readFileSync(file, 'utf8')).not.toMatch(/opensesame|<script|<img src=x/);
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([page.url()]);
    expect(await page.title()).toMatch(/^1 of 2 cases failed/);
    expect(await page.locator('.why').innerText()).toMatch(
      /“Pay” failed at step 14\s+Assert Presence Pay 0\s+Pay · modules.csv:16[^]*did not appear[^]*near: button "Pay <img/,
    );
    expect(await page.locator('.not-run').innerText()).toMatch(
      /2 steps did not run\s+Enter Text Password \*\*\* Pay, modules.csv:17\s+Press Element Done/,
    );
    expect(await page.locator('.step:visible').count()).toBe(0);

    const touch = ran[0].marks.at(-1).bounds;
    const near = ran[13].marks[0].bounds;
    expect(near.top).toBeGreaterThan(touch.top);
    for (const width of [390, 900, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const reason = await boxOf('.reason');
      expect(reason.y + reason.height).toBeLessThan(400);
      const { middle, screen } = await drawn('.cause', 'near');
      expect(screen.y).toBeLessThan(500);
      expect(screen.width).toBeGreaterThan(260);
      expect(Math.abs(middle - (near.top + near.bottom) / 2)).toBeLessThan(8);
      await page.getByText('14 steps that ran').click();
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
      expect((await boxOf('.about')).width).toBeGreaterThan(200);
      expect(Math.abs((await drawn('.step', 'touched')).middle - touch.top)).toBeLessThan(25);
      await page.getByText('14 steps that ran').click();
      await page.evaluate('scrollTo(0, 0)');
    }

    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBe('rgb(20, 23, 28)');
    await page.emulateMedia({ media: 'print' });
    expect(await background()).toBe('rgb(255, 255, 255)');
    await page.emulateMedia({ media: 'screen' });
  });

  const step = (more) => ({
    module: '',
    keyword: 'tap',
    params: [],
    depth: 0,
    status: 'passed',
    durationMs: 1,
    notes: [],
    ...more,
  });
  const error = { code: 'NOT_FOUND', message: MARKUP, hint: 'Look.', details: [] };
  const caseOf = (more) => ({
    name: 'phone',
    status: 'failed',
    durationMs: 1,
    retried: [],
    screenErrors: [],
    ...more,
  });

  test('many failures are listed without pushing the first one out of view', async () => {
    const failed = { error, steps: [step({ status: 'failed', error })], log: [MARKUP] };
    await show({
      cases: Array.from({ length: 60 }, (_, at) => caseOf({ name: `c${at}`, ...failed })),
    });
    await page.setViewportSize({ width: 390, height: 800 });
    expect(await page.locator('nav li').count()).toBe(60);
    expect((await boxOf('.reason')).y).toBeLessThan(600);
    expect(await page.locator('.log').first().innerText()).toContain(MARKUP);
    await page.getByRole('link', { name: '“c3” failed at step 1' }).click();
    expect(Math.abs((await boxOf('#failure4')).y)).toBeLessThan(2);
  });

  test('a session of thousands of steps goes on after a failure, and has no verdict', async () => {
    const screenshot = {
      data: Buffer.alloc(20_000),
      mimeType: 'image/png',
      screen: { width: 9, height: 20 },
    };
    const steps = Array.from({ length: 3000 }, () => step({ screenshot }));
    steps[1500] = step({ status: 'failed', error });
    await show({ session: true, cases: [caseOf({ status: 'passed', steps })] });
    expect(await page.title()).toBe('3000 steps, 1 failed · shop');
    expect(await page.locator('.why h2').allInnerTexts()).toEqual(['Step 1501 failed']);
    expect(await page.locator('image').count()).toBe(1);
    await page.getByText('Steps 1501 to 1600 failed').click();
    const shown =
      "[...document.querySelectorAll('.step')].filter((each) => each.checkVisibility()).length";
    expect(await page.evaluate(shown)).toBe(100);
  });
});
