import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '#testing';
import { agentOn, eventually, expectBoxes, startRig, TOKENS } from './support.ts';

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

describe.skipIf(!needs.chromium)('the layout of the console', { timeout: 120_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: needs.chromium });
  });
  afterAll(() => browser?.close());

  async function open(scene, width, height) {
    const rig = await startRig({ devices: [{ size: { width: 540, height: 1200 }, density: 210 }] });
    rig.phone.open(scene);
    const page = await browser.newPage({ viewport: { width, height } });
    onTestFinished(() => page.close());
    await page.goto(`${rig.url}/#token=${TOKENS.operator}`);
    await page.locator('.glass.live').waitFor();
    const button = (name) => page.getByRole('button', { name, exact: true });
    const rects = (selector) =>
      page.$$eval(selector, (nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
    const touches = () => rig.phone.events.filter(({ type }) => type === 'touch');
    return { ...rig, page, button, rects, touches, call: await agentOn(rig.url) };
  }

  /** Whether all of it is in the window, with nothing over it. */
  const inSight = (locator) =>
    locator.evaluate((node) => {
      const { left, top, right, bottom } = node.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) =>
        node.contains(document.elementFromPoint((left + right) / 2, y)),
      );
    });

  test('the screen fills the window, and what needs attention stays in sight', async () => {
    const { page, phone, child, button, rects, call } = await open('sign-in', 1280, 800);
    const glass = page.locator('.glass');
    async function expectWidths(ratio, rows) {
      for (const [width, height, least] of rows) {
        await page.setViewportSize({ width, height });
        await page.locator('.workspace').evaluate((node) => node.scrollTo(0, 0));
        await eventually(async () => (await glass.boundingBox()).width).toBeGreaterThan(least);
        const box = await glass.boundingBox();
        expect(box.width / box.height).toBeCloseTo(ratio, 1);
        expect(await inSight(glass), `${width} by ${height}`).toBe(true);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
    }
    await expectWidths(540 / 1200, [
      [390, 800, 265],
      [900, 800, 290],
      [1280, 800, 290],
    ]);
    phone.rotate(1);
    await page.getByText('1200 × 540').waitFor();
    await expectWidths(1200 / 540, [
      [900, 800, 520],
      [1280, 800, 660],
    ]);
    phone.rotate(0);
    await button('Display 2').click();
    await page.getByText('1280 × 720').waitFor();
    await expectWidths(1280 / 720, [
      [390, 800, 360],
      [844, 390, 240],
    ]);
    await button('Display 0').click();

    await call('send_sms', { phone: '5550101', message: 'Ready' });
    await button('Take over').click();
    await eventually(() => page.title()).toBe(
      '(1) Approval needed · You have control · Thumbwright',
    );
    // A paste past the limit of 10,000 characters is input that fails.
    await page.locator('.glass.live').evaluate((node) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text', 'a'.repeat(10_001));
      node.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    });
    await eventually(() => page.title()).toContain('Input failed');
    async function expectInSight(...locators) {
      for (const width of [390, 900, 1280]) {
        await page.setViewportSize({ width, height: 700 });
        for (const top of width < 720 ? [0, 400, 9999] : [0]) {
          await page.locator('.workspace').evaluate((node, y) => node.scrollTo(0, y), top);
          for (const each of locators)
            expect(await inSight(each), `${each} ${width} ${top}`).toBe(true);
        }
      }
    }
    await expectInSight(
      page.locator('.approval strong'),
      page.locator('.control-bar'),
      page.locator('.toast'),
    );
    await page.setViewportSize({ width: 390, height: 700 });
    const heights = (await rects('button, select, .controls input')).map(({ height }) => height);
    expect(Math.min(...heights.filter(Boolean))).toBeGreaterThanOrEqual(40);

    child.kill();
    await eventually(() => page.title()).toMatch(/^Disconnected/);
    await expectInSight(page.locator('.lost'));
  });

  test('the wheel scrolls the device and not the page, and refused input says how to take over', async () => {
    const { page, phone, button, touches, call } = await open('long-list', 390, 700);
    const firstRow = async () => Number(/Item (\d+)/.exec(await call('observe'))[1]);
    expect(await firstRow()).toBe(1);
    await call('press_key', { key: 'hide_keyboard' });
    await page.getByText('is driving.').waitFor();
    const [glass, refusal] = [page.locator('.glass'), page.locator('.refusal')];
    await glass.click();
    await page.keyboard.press('a');
    await page.mouse.wheel(0, 100);
    expect(await refusal.innerText()).toMatch(/nightly.* Press Take over/);
    expect(await inSight(button('Take over'))).toBe(true);
    await button('Take over').click();
    await page.locator('.glass.live').hover();
    expect(await refusal.count()).toBe(0);
    expect(phone.events).toEqual([]);

    const box = await glass.boundingBox();
    async function scroll(...steps) {
      const from = touches().length;
      for (const step of steps) await page.mouse.wheel(0, step);
      await eventually(() => touches().slice(from).at(-1)?.action).toBe('cancel');
      return touches().slice(from);
    }
    const stroke = await scroll(150);
    expect([stroke[0].x / 540, stroke[0].y / 1200]).toEqual([
      expect.closeTo(0.5, 1),
      expect.closeTo(0.5, 1),
    ]);
    // The content moves as far as the wheel, after the 15 pixels that start a drag.
    expect(stroke[0].y - stroke.at(-1).y).toBeCloseTo(15 + (150 * 540) / box.width, -1);
    const lower = await firstRow();
    expect(lower).toBeGreaterThan(3);
    await scroll(-60, ...Array(10).fill(-4));
    expect(await firstRow()).toBeLessThan(lower);
    expect(await glass.boundingBox()).toEqual(box);

    // On a screen that does not scroll, a lift after so short a way would press the button.
    await eventually(() => phone.fingerDown).toBe(false);
    phone.open('sign-in');
    await page.mouse.move(box.x + box.width / 2, box.y + box.height * 0.785);
    // A last stroke of the earlier turns may come first.
    await eventually(async () => (await scroll(3)).map(({ text }) => text)).toContain(
      'Forgot password',
    );
    expect(touches().filter(({ action }) => action === 'up')).toEqual([]);
    await eventually(() => page.locator('.timeline').innerText()).toMatch(/dragged or scrolled/);
  });

  test('badges leave small controls alone, and boxes go when their screen does', async () => {
    const { page, phone, button, rects, touches, call } = await open('long-list', 900, 700);
    await button('Elements').click();
    const boxes = () => page.locator('.box').count();
    const shown = () => eventually(boxes).toBeGreaterThan(0);
    await call('press_key', { key: 'hide_keyboard' });
    await page.getByText('is driving.').waitFor();
    await expectBoxes(page, () => call('observe'));
    // Notes whether any box is on the page at the moment that a new picture is drawn.
    await page.evaluate(() => {
      const drawImage = Reflect.get(CanvasRenderingContext2D.prototype, 'drawImage');
      window.boxesAtDraw = [];
      CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        window.boxesAtDraw.push(document.querySelectorAll('.box, .badge').length);
        drawImage.apply(this, args);
      };
    });
    const lastDraw = () => page.evaluate(() => window.boxesAtDraw.at(-1));
    phone.open('sign-in');
    await eventually(lastDraw).toBe(0);
    await page.getByText('outdated').waitFor();

    // An action that reads nothing back follows a reading at once.
    phone.open('details');
    await call('observe');
    await call('press_key', { key: 'BACK', reply: 'none' });
    await page.locator('.elements').getByText('of 200').waitFor();
    await eventually(() => phone.demo.screen).toBe('home');
    await eventually(boxes).toBe(0);

    phone.open('details');
    await button('Take over').click();
    await page.locator('.glass.live').waitFor();
    await shown();
    const [small] = (await rects('.box')).toSorted(
      (a, b) => a.width * a.height - b.width * b.height,
    );
    expect(small.width).toBeLessThan(40);
    const badges = await rects('.badge');
    expect(badges.length).toBeGreaterThan(1);
    expect(badges.filter((badge) => overlap(badge, small))).toEqual([]);
    const before = await page.locator('.elements ul').innerText();
    await page.evaluate(() => (window.boxesAtDraw = []));
    await page.mouse.click(small.right - 3, small.top + 3);
    await eventually(() => phone.demo.screen).toBe('home');
    await eventually(() => page.evaluate(() => window.boxesAtDraw)).toContain(0);
    await eventually(() => page.locator('.elements ul').innerText()).not.toBe(before);
    await shown();

    const [badge] = await rects('.badge');
    const count = touches().length;
    await page.mouse.click(badge.left + 5, badge.top + 5);
    await eventually(() => touches()[count]?.action).toBe('down');
  });
});
