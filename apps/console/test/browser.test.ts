import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SimulatedDevice } from '@thumbwright/simulator';
import { needs } from '#testing';
import { agentOn, eventually, expectBoxes, startRig, TOKENS } from './support.ts';

const centre = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

describe.skipIf(!needs.chromium)('the console in Chromium', { timeout: 180_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: needs.chromium });
  });
  afterAll(() => browser?.close());

  async function open(url) {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 860 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /Content Security/.test(line.text()) && faults.push(line.text()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    const screen = page.getByRole('application', { name: 'Device screen' });
    const button = (name) => page.getByRole('button', { name, exact: true });
    /** Moves the mouse to a device pixel of display 0. */
    async function pointAt([x, y], steps = 1) {
      await page.locator('.glass.live').waitFor();
      const box = await screen.boundingBox();
      await page.mouse.move(box.x + (x / 1080) * box.width, box.y + (y / 2400) * box.height, {
        steps,
      });
    }
    return { page, screen, button, pointAt };
  }

  test('the link that a rig prints opens it, and a spend that is unknown is not $0', async () => {
    const { home, printed } = await startRig({ tokens: false });
    const row = {
      timestamp: new Date().toISOString(),
      question: 'On?',
      answer: 'yes',
      costUsd: null,
    };
    writeFileSync(join(home, 'ledger.jsonl'), `${JSON.stringify(row)}\n`);
    const { page } = await open(/console at (\S+)/.exec(printed())[1]);
    await eventually(() => page.locator('.spend').innerText()).toMatch(
      /Unknown of[^]*1 of unknown cost/,
    );
  });

  test('a person takes over from an agent, drags the game piece and approves a message', async () => {
    const { url, phone } = await startRig({ backend: 'auto', devices: [{}, {}] });
    const call = await agentOn(url);
    const device = 'simulator';
    await call('launch_app', { app: 'dev.thumbwright.game', device });
    const play = `px:${centre(phone.game.bounds.play).map(Math.round).join(',')}`;
    await call('tap', { target: play, device });
    await call('touch', { action: 'down', target: '50%,50%', device });

    const { page, button, pointAt } = await open(`${url}/#token=${TOKENS.operator}`);
    await page.getByText(/^Held by nightly/).waitFor();
    expect(page.url()).not.toContain('token');
    const timeline = page.getByRole('list', { name: 'Calls, newest first' });
    await timeline
      .getByRole('listitem')
      .filter({ hasText: /^tap\s*changed/ })
      .waitFor();
    expect(await button('Home').isDisabled()).toBe(true);

    expect(phone.fingerDown).toBe(true);
    await button('Take over').click();
    await page.getByText('You have control.').waitFor();
    expect(phone.fingerDown).toBe(false);
    expect(await call('press_key', { key: 'BACK', device })).toMatch(/^DEVICE_TAKEN_OVER/);
    expect(phone.game.screen).toBe('play');

    const { key, chest } = phone.game.bounds;
    await pointAt(centre(key));
    await page.mouse.down();
    await pointAt(centre(chest), 20);
    // The touch is held for as long as the button is, so nothing is won yet.
    await eventually(() => phone.events.at(-1).x).toBeCloseTo(centre(chest)[0], -1);
    expect([phone.fingerDown, phone.game.won]).toEqual([true, false]);
    const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await page.mouse.up();
    await eventually(() => phone.game.won).toBe(true);
    await eventually(picture).not.toBe(before);

    await button('Hand back').click();
    await button('Take over').waitFor();
    await call('launch_app', { app: 'dev.thumbwright.demo', device });
    await call('type_text', { target: 'Email', text: 'qa@example.com', device });
    await call('press_key', { key: 'hide_keyboard', device });
    await call('tap', { target: 'Remember me', device });

    const sms = { phone: '+12025550143', message: 'The build is ready', device };
    const card = page.locator('.approval').filter({ hasText: sms.message });
    expect(await call('send_sms', sms)).toMatch(/^APPROVAL_NEEDED/);
    await button('Deny').click();
    await card.waitFor({ state: 'detached' });
    expect(await call('send_sms', sms)).toMatch(/^APPROVAL_DECLINED/);
    sms.message += ' now';
    expect(await call('send_sms', sms)).toMatch(/^APPROVAL_NEEDED/);
    await card.waitFor();
    await button('Elements').click();
    await expectBoxes(page, () => call('observe', { device }));
    expect(phone.telephony.messages).toEqual([]);
    await button('Approve').click();
    await page.getByText(/^Approved\./).waitFor();
    expect(await call('send_sms', sms)).toMatch(/^sent /);
    expect(await call('send_sms', sms)).toMatch(/^APPROVAL_NEEDED/);
    expect(phone.telephony.messages).toMatchObject([{ to: sms.phone, body: sms.message }]);
  });

  test('it works by keyboard alone, from signing in to pairing', async () => {
    const { url, phone, simulator } = await startRig();
    phone.open('sign-in');
    const { page, screen, button } = await open(url);
    const { keyboard } = page;
    async function tabTo(target) {
      await target.waitFor();
      for (let presses = 0; presses < 80; presses++) {
        if (await target.evaluate((node) => node === document.activeElement)) return;
        await keyboard.press('Tab');
      }
      throw new Error(`Tab never reached ${target}`);
    }
    async function press(target) {
      await tabTo(target);
      await keyboard.press('Enter');
    }
    async function fill(label, text) {
      await tabTo(page.getByLabel(label, { exact: true }));
      await keyboard.press('ControlOrMeta+A');
      await keyboard.type(text);
    }

    await fill('Token', TOKENS.agent);
    await keyboard.press('Enter');
    await page.getByText('not an operator’s token').waitFor();
    await fill('Token', TOKENS.operator);
    await keyboard.press('Enter');

    await press(button('Elements'));
    const row = (text) => page.locator('.elements li').filter({ hasText: text });
    await press(row('Email').getByRole('button', { name: /^Copy/ }));
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe('#email');
    await press(row('Email').getByRole('button', { name: /^Tap/ }));
    await eventually(() => phone.keyboardShown).toBe(true);

    await tabTo(screen);
    await keyboard.type("a'b $HOME;x");
    await keyboard.press('Backspace');
    await fill('Text to type', '@example.com');
    await keyboard.press('Enter');
    await eventually(() => phone.demo.email).toBe("a'b $HOME;@example.com");

    for (const name of ['Back', 'Home', 'Recents', 'Power', 'Wake']) await press(button(name));
    const keys = () => phone.events.flatMap(({ key, action }) => (action === 'up' && key) || []);
    await eventually(() => keys().slice(-5)).toEqual([
      'BACK',
      'HOME',
      'APP_SWITCH',
      'POWER',
      'WAKEUP',
    ]);

    await press(button('Display 2'));
    await page.getByText('1280 × 720').waitFor();
    await page.locator('.glass.live').waitFor();
    await screen.click();
    await eventually(() => phone.events.at(-1)).toMatchObject({ action: 'up', display: 2 });

    const wireless = new SimulatedDevice({ serial: 'wireless' });
    onTestFinished(() => wireless.close());
    const free = async () => `127.0.0.1:${await wireless.listen()}`;
    const [address, pairing] = [await free(), await free()];
    simulator.advertise(wireless, { address, pairing: { address: pairing, code: '042917' } });
    await press(button('Pair over Wi-Fi'));
    await fill('IP address and port', pairing);
    await fill('Pairing code', '111111');
    await keyboard.press('Enter');
    await page.getByRole('dialog').getByText('wrong or has expired').waitFor();
    await fill('Pairing code', '042917');
    await keyboard.press('Enter');
    await page.getByText(/^Paired\./).waitFor();
    await fill('IP address and port', address);
    await keyboard.press('Enter');
    await page.getByText(`Connected to ${address}.`).waitFor();
    await keyboard.press('Escape');
    await page.getByRole('navigation').getByText(address).waitFor();
  });

  test('text from a device stays text, and a lost server is told of', async () => {
    const markup = '<img src=x onerror=alert(1)><b>bold</b>';
    const { url, phone, child } = await startRig();
    phone.open('sign-in');
    phone.demoChanges.signInLabel = markup;
    const { page, button } = await open(`${url}/#token=${TOKENS.operator}`);
    await button('Elements').click();
    const call = await agentOn(url);
    await call('tap', { target: `text=${markup}` });
    await call('send_sms', { phone: '5550101', message: markup });
    for (const panel of ['.elements', '.timeline', '.approvals']) {
      await page.locator(panel).getByText(markup).first().waitFor();
    }
    expect(await page.locator('.workspace :is(img, b)').count()).toBe(0);

    child.kill();
    await page.getByRole('alert').getByText('The server cannot be reached.').waitFor();
  });
});
