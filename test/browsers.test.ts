import { Device } from '@thumbwright/device';
import { openPlaywright } from '@thumbwright/playwright';
import { openSelenium } from '@thumbwright/webdriver';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { needs } from '#testing';
import { servePages } from '../scripts/web-pages.ts';

describe.skipIf(!needs.chromium || !needs.chromedriver).each([
  ['selenium', openSelenium],
  ['playwright', openPlaywright],
])('Chromium through %s', (name, open) => {
  let pages, device;
  beforeAll(async () => {
    pages = await servePages();
    device = new Device(await open({ capabilities: { viewport: { width: 900, height: 700 } } }));
  });
  afterAll(async () => {
    await device?.close();
    pages.close();
  });
  beforeEach(async () => {
    await device.launch(`${pages.url}parts.html`);
  });

  const labels = async () => (await device.observe()).elements.map(({ label }) => label);
  const tap = (target, then, options = {}) =>
    device.tap(target, { expect: then, timeoutMs: 20_000, ...options });
  const script = (text, ...args) => device.driver.scripts.execute(text, args);

  test('lists what a person sees, at the size that was asked for', async () => {
    expect(await device.displays()).toMatchObject([{ width: 900, height: 700 }]);
    expect((await device.screenshot()).frame).toMatchObject({ width: 900, height: 700 });
    const seen = await labels();
    expect(seen).toEqual(expect.arrayContaining(['Nothing happened yet', 'Delete', 'In a frame']));
    expect(seen).not.toContain('Secret');
    await expect(device.tap('Buried', { timeoutMs: 0 })).rejects.toMatchObject({ code: 'COVERED' });
  });

  test('finds by CSS and XPath, through shadow roots and frames', async () => {
    await tap('css=button.deep', 'Shadowed');
    await tap('xpath=//button[text()="In a frame"]', 'Framed');
    await expect(device.tap('css=a[')).rejects.toMatchObject({ code: 'BAD_TARGET' });
    await expect(device.tap('css=a')).rejects.toMatchObject({ code: 'AMBIGUOUS_TARGET' });
  });

  test('types text as it is written', async () => {
    const text = 'Zoë "${x}" </script> 日本 😀';
    await device.type(text, { target: 'Note' });
    expect(await script('document.querySelector("input").value')).toBe(text);
    await device.pressKey('CTRL+A');
    await device.pressKey('DEL');
    expect(await script('return document.querySelector(arguments[0]).value', 'input')).toBe('');
  });

  test("reads and answers the browser's dialogs and the page's", async () => {
    await tap('Delete', 'Delete it?');
    await tap('Cancel', 'Kept');
    await tap('Rename', 'Which name?');
    await device.type('Ada', { target: 'Answer' });
    await tap('OK', 'Named Ada');
    await tap('Open', 'Are you there?');
    expect(await labels()).not.toContain('Rename');
    await tap('Yes', 'Rename');
  });

  test('follows links, history and tabs', async () => {
    await tap('Arcade', 'Sign in to play');
    await device.pressKey('BACK');
    await tap('New tab', 'Second tab');
    await tap('Close tab', 'Nothing happened yet');
  });

  test('double-taps, drags and holds', async () => {
    await tap('Double', 'Twice', { count: 2 });
    await device.swipe({ from: '#pad@10%,50%', to: '#pad@90%,50%' });
    const finger = await device.press('#pad@20%,50%');
    await finger.moveTo('#pad@50%,50%');
    await finger.release();
    expect(await script('heard')).toEqual([
      'pointerdown 1',
      'pointerup 9',
      'pointerdown 2',
      'pointerup 5',
    ]);
  });

  test('keeps two fingers down, or says that it cannot', async () => {
    const first = await device.press('#pad@20%,50%');
    if (name === 'selenium') {
      await expect(device.press('#pad@70%,50%')).rejects.toThrow(/one finger/);
      await first.release();
      return;
    }
    const second = await device.press('#pad@70%,50%');
    await second.release();
    await first.release();
    expect(await script('heard')).toEqual([
      'pointerdown 2',
      'pointerdown 7',
      'pointerup 7',
      'pointerup 2',
    ]);
  });

  test('starts afresh on a restart', async () => {
    await script('localStorage.kept = document.cookie = "a=1"');
    await device.launch(`${pages.url}parts.html`, { restart: true });
    expect(await script('[localStorage.length, document.cookie]')).toEqual([0, '']);
  });

  test('says what it cannot do', async () => {
    const unsupported = { code: 'UNSUPPORTED' };
    await expect(device.pressKey('VOLUME_UP')).rejects.toMatchObject(unsupported);
    await expect(device.gamepad({ axes: { left_x: 1 } })).rejects.toMatchObject(unsupported);
    for (const app of ['com.android.settings', import.meta.url, 'javascript:1']) {
      await expect(device.launch(app)).rejects.toMatchObject(unsupported);
    }
    await expect(script('nothing()')).rejects.toThrow(/nothing is not defined/);
    const gone = await servePages();
    gone.close();
    await expect(device.launch(gone.url)).rejects.toMatchObject({ code: 'LAUNCH_FAILED' });
  });
});
