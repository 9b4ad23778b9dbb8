// Renews docs/console.png from the built programs. Given a folder, it instead saves the console
// there in each of its main states, at three widths, in light and dark.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { SimulatedDevice, startSimulator } from '@thumbwright/simulator';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { startRig } from '../../../scripts/rig.ts';
import { needs } from '../../../test/needs.ts';

const DOCS_PICTURE = fileURLToPath(new URL('../../../docs/console.png', import.meta.url));
const [folder] = process.argv.slice(2);

const home = mkdtempSync(join(tmpdir(), 'thumbwright-'));
const serials = ['simulator', 'simulator-2'];
if (folder) serials.push(...Array.from('abcdefgh', (id) => `simulator-${id.repeat(40)}`));
const simulator = await startSimulator({
  devices: serials.map((serial) => new SimulatedDevice({ serial })),
});
const rig = await startRig(home, ['--profile', 'comms'], {
  ADB_SERVER_SOCKET: `tcp:127.0.0.1:${simulator.port}`,
});
const browser = await chromium.launch({ executablePath: needs.chromium });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const agent = new Client({ name: 'agent', version: '1' });

const call = (name: string, args: object = {}): Promise<unknown> =>
  agent.callTool({ name, arguments: { ...args, device: 'simulator' } });
const click = (name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).first().click();

async function save(state: string): Promise<void> {
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  for (const width of [390, 900, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${state}-${width}-${colorScheme}.png`) });
    }
  }
}

async function saveOtherStates(): Promise<void> {
  const message = `${'A long message. '.repeat(20)}https://example.com/${'path'.repeat(30)}`;
  await call('send_sms', { phone: '+12025550144', message });
  await call('tap', { target: `text=${'missing'.repeat(20)}`, timeout_ms: 0 });
  await page.locator('.approval').nth(1).waitFor();
  await save('long-texts');
  for (const left of [1, 0]) {
    await click('Deny');
    await page.locator('.approval').nth(left).waitFor({ state: 'detached' });
  }
  await click('Take over');
  await page.locator('.glass.live').hover();
  await page.mouse.wheel(0, 200);
  await page.locator('.toast').waitFor({ state: 'detached' });
  await save('driving');
  await click('Display 2');
  await page.locator('.glass.live').waitFor();
  await save('second-display');
  await rig.stop();
  await page.locator('.lost').first().waitFor();
  await save('lost');
}

try {
  await agent.connect(new StreamableHTTPClientTransport(new URL('/mcp', rig.url)));
  await call('launch_app', { app: 'dev.thumbwright.demo' });
  await page.goto(rig.consoleLink);
  await page.locator('canvas').waitFor();
  await call('type_text', { target: 'Email', text: 'qa@example.com' });
  await call('press_key', { key: 'hide_keyboard' });
  await call('tap', { target: 'Remember me' });
  await page.locator('.timeline li').nth(3).waitFor();
  await save('watching');
  await click('Elements');
  await call('send_sms', { phone: '+12025550143', message: 'The build is ready' });
  await call('observe');
  await page.locator('.badge').first().waitFor();
  await page.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
  await page.mouse.move(0, 0);
  await save('approval');
  if (folder) await saveOtherStates();
  else
    await sharp(await page.screenshot())
      .png({ palette: true })
      .toFile(DOCS_PICTURE);
} finally {
  await Promise.all([agent.close(), browser.close(), rig.stop()]);
  await simulator.close();
  rmSync(home, { recursive: true, force: true });
}
