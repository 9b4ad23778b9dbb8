import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '#testing';
import { proxyTo } from './proxy.ts';
import { agentOn, eventually, startRig, TOKENS, viewerOn } from './support.ts';

const device = 'simulator';

describe.skipIf(!needs.chromium)('what the console claims', { timeout: 180_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: needs.chromium });
  });
  afterAll(() => browser?.close());

  async function open(url, token = TOKENS.operator, prepare) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 1000 } });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(`${url}/#token=${token}`);
    return {
      page,
      button: (name) => page.getByRole('button', { name, exact: true }),
      shows: (part) => eventually(() => page.locator(part).innerText()),
    };
  }

  test('one click has one effect, answers reach the agent, and a reload changes nothing', async () => {
    const { url, home, phone } = await startRig();
    phone.open('sign-in');
    const [call, { page, button, shows }] = await Promise.all([agentOn(url), open(url)]);
    const sms = (message) => call('send_sms', { phone: '5550101', message });
    const cards = page.locator('.approval');
    const rows = () => page.locator('.timeline li').allInnerTexts();
    for (const message of ['One', 'Two', 'Three', 'Four']) await sms(message);
    await eventually(() => cards.count()).toBe(4);
    expect(await cards.first().innerText()).toMatch(
      /device: simulator\s+asked by: nightly\s+client: "agent"\s+session: nightly #1/,
    );

    // The second click comes once the next card has slid under the pointer.
    await button('Deny').first().click();
    await eventually(() => cards.count()).toBe(3);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(await call('list_devices')).toMatch(
      /note: "lab" denied send_sms \(\w+\) in the console/,
    );
    expect(await sms('One')).toMatch(/^APPROVAL_DECLINED: "lab" denied it in the console/);

    await button('Approve').first().dblclick();
    await shows('.toasts').toMatch(/^Approved\./);
    await eventually(() => cards.count()).toBe(2);
    expect(await sms('Two')).toMatch(/^sent /);

    const others = [await viewerOn(url, TOKENS.operator), await viewerOn(url, TOKENS.operator)];
    await eventually(() => others[0].last('approvals')?.approvals).toHaveLength(2);
    const [{ id: approval }] = others[0].last('approvals').approvals;
    const outcomes = await Promise.all(
      others.map(({ run }) => run({ type: 'answer', approval, approve: false })),
    );
    expect(outcomes.toSorted()).toEqual(['NOT_FOUND', 'done']);
    expect(others[outcomes.indexOf('NOT_FOUND')].last('done').problem.message).toContain(
      '"lab" denied it',
    );
    await eventually(() => cards.allInnerTexts()).toEqual([expect.stringContaining('Four')]);
    await shows('.timeline').toMatch(
      /denied send_sms for nightly[^]*approved send_sms for nightly\s+lab at the console[^]*denied send_sms[^]*APPROVAL_NEEDED/,
    );
    const audit = readFileSync(join(home, 'audit.jsonl'), 'utf8').trim().split('\n');
    expect(audit.map((line) => JSON.parse(line)).filter(({ by }) => by)).toMatchObject(
      ['declined', 'granted', 'approved', 'declined'].map((event) => ({
        event,
        by: 'console',
        operator: 'lab',
        requester: 'nightly',
      })),
    );

    phone.open('sign-in');
    await call('tap', { target: 'Password', reply: 'none' });
    // Enter is held from here on, so its next press is a repeat.
    await page.keyboard.down('Enter');
    await button('Take over').click();
    await shows('.control-bar').toContain('You have control.');
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByRole('button', { name: 'Hand back', disabled: false }).waitFor();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');

    await page.locator('.glass.live').focus();
    await page.keyboard.type('hunter');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('22');
    await shows('.timeline').toMatch(
      /typed 8 characters, deleted 1\s+lab at the console · display 0/,
    );
    expect((await rows()).filter((row) => /type_keys|DEL/.test(row))).toHaveLength(1);
    expect(phone.demo.password).toBe('hunte22');
    expect(await page.content()).not.toContain('hunte');
    expect(await call('press_key', { key: 'BACK' })).toMatch(/^DEVICE_TAKEN_OVER/);

    await button('Display 2').click();
    await button('Elements').click();
    await page.reload();
    await shows('.control-bar').toContain('You have control.');
    await page.getByRole('button', { name: 'Display 2', pressed: true }).waitFor();
    await page.getByRole('button', { name: 'Elements', pressed: true }).waitFor();
    await page.locator('.glass.live').click({ position: { x: 8, y: 8 } });
    await eventually(async () => (await rows())[0]).toMatch(/^tap[^]*display 2/);

    await button('Hand back').click();
    await button('Take over').waitFor();
    const back = () => call('press_key', { key: 'BACK', reply: 'none' });
    expect(await back()).toContain(
      'a person ("lab") took over and acted on display 0 and display 2',
    );
    expect(phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 0 });
    expect(await back()).not.toContain('a person');
    expect(phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 0 });
    await call('tap', { target: '1%,1%', display: 2, reply: 'none' });
    await back();
    expect(phone.events.at(-1)).toMatchObject({ key: 'BACK', display: 2 });
  });

  test('a silent network or a frozen rig shows, and nothing is played late', async () => {
    const timeoutMs = 4000;
    const { url, phone, child } = await startRig({
      devices: [{}, {}, {}],
      flags: ['--console-timeout-ms', String(timeoutMs)],
    });
    const network = await proxyTo(url);
    const [call, { page, button, shows }, hidden] = await Promise.all([
      agentOn(url),
      // The page's clock is years from the rig's.
      open(network.url, TOKENS.operator, (page) => page.clock.setFixedTime(0)),
      open(url, TOKENS.narrow, (page) => page.clock.install({ time: 0 })),
    ]);
    /** On a busy machine even good input can be late, so it is given until it has its effect. */
    const repeat = (give, holds) =>
      expect
        .poll(async () => holds() || (await give(), await sleep(200), holds()), { timeout: 60_000 })
        .toBe(true);
    const agentActs = (device) => call('press_key', { key: 'BUTTON_A', device, reply: 'none' });
    const pressed = () => phone.events.flatMap(({ key, action }) => (action === 'up' && key) || []);
    const hold = () =>
      repeat(
        async () => {
          await page.mouse.up();
          await page.locator('.glass.live').hover();
          await page.mouse.down();
          await sleep(300);
        },
        () => phone.fingerDown,
      );

    // No timer runs in this tab from here on, which is worse than any browser does to a hidden one.
    await eventually(async () => {
      await hidden.page.locator('.glass.live').press('Home');
      return hidden.page.locator('.control-bar').innerText();
    }).toContain('You have control.');
    await hidden.page.clock.pauseAt((await hidden.page.evaluate(() => Date.now())) + 2000);
    const leaving = await viewerOn(url, TOKENS.operator);
    await eventually(() => leaving.run({ type: 'take', device: 'simulator-3' })).toBe('done');
    expect(await agentActs('simulator-3')).toMatch(/^DEVICE_TAKEN_OVER/);
    leaving.socket.close(1001);

    await hold();
    network.delay();
    await page.mouse.up();
    await button('Home').click();
    await sleep(timeoutMs / 4);
    network.restore();
    await shows('.toasts').toContain('could not be delivered at once, so it was dropped');
    await eventually(() => phone.events.at(-1).action).toBe('cancel');
    await shows('.control-bar').toContain('You have control.');

    await hold();
    network.silence();
    await page.keyboard.press('Escape');
    await shows('.connection').toBe('Disconnected');
    await shows('.control-bar').toContain('Your control ended, as the connection was lost.');
    await shows('.toasts').toContain('never played late');
    await eventually(() => agentActs(device)).toMatch(/^pressed/);
    expect(phone.fingerDown).toBe(false);
    network.restore();
    await shows('.connection').toBe('Connected');
    await shows('.control-bar').toMatch(/Your control ended.*nightly.* is driving/s);
    expect(pressed()).toEqual(['BUTTON_A']);

    await hidden.shows('.connection').toBe('Connected');
    expect(await agentActs('simulator-2')).toMatch(/^DEVICE_TAKEN_OVER/);
    // The page that went away did not come back in time.
    expect(await agentActs('simulator-3')).toMatch(/^pressed/);

    if (process.platform === 'win32') return;
    await button('Dismiss').click();
    await page.getByRole('button', { name: 'Take over', disabled: false }).hover();
    child.kill('SIGSTOP');
    try {
      await page.mouse.down();
      await page.mouse.up();
      await sleep(timeoutMs / 4);
    } finally {
      child.kill('SIGCONT');
    }
    // On a busy machine the link may time out too, and that message also says so.
    await shows('.toasts').toContain('dropped');
    expect(await agentActs(device)).toMatch(/^pressed/);
  });
});
