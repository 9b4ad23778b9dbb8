import { existsSync } from 'node:fs';
import {
  badCapability,
  createMasker,
  DEFAULT_VIEWPORT,
  drivePage,
  findChromium,
  localArguments,
  parseHubUrl,
  QUIET_CHROMIUM,
  readCapabilities,
  withoutLogin,
  type OpenOptions,
  type PageCapabilities,
} from '@thumbwright/browser';
import {
  badArgument,
  messageOf,
  quote,
  throwIfAborted,
  ThumbwrightError,
  type Driver,
} from '@thumbwright/core';
import type * as Playwright from 'playwright-core';
import { PlaywrightBrowser } from './browser.ts';

const OPEN_MS = 60_000;
const ENGINES = new Map<string, 'chromium' | 'firefox' | 'webkit'>([
  ['chromium', 'chromium'],
  ['chrome', 'chromium'],
  ['firefox', 'firefox'],
  ['webkit', 'webkit'],
]);
/** Each capability of this driver alone, and its type. */
const TYPES = new Map(
  Object.entries({
    browser: 'string',
    browserName: 'string',
    device: 'string',
    locale: 'string',
    acceptInsecureCerts: 'boolean',
    slow_mo: 'number',
    args: 'object',
  }),
);

interface PlaywrightCapabilities {
  browser?: string;
  browserName?: string;
  /** One of Playwright's device names, such as `Pixel 7`. */
  device?: string;
  locale?: string;
  acceptInsecureCerts?: boolean;
  slow_mo?: number;
  args?: unknown;
}

/** A browser on this machine, on a Playwright server (`ws://`) or at a DevTools port (`http://`). */
export async function openPlaywright(options: OpenOptions = {}): Promise<Driver> {
  const { signal } = options;
  const hub = parseHubUrl(options, ['ws', 'wss', 'http', 'https']);
  const asked = readCapabilities('playwright', options);
  const capabilities = checkCapabilities(asked);
  const engine = ENGINES.get(
    (capabilities.browser ?? capabilities.browserName ?? 'chromium').toLowerCase(),
  );
  if (!engine) throw badCapability('browser', 'chromium, firefox or webkit');
  const args = localArguments(capabilities.args);
  const playwright = await load();
  const device =
    capabilities.device === undefined
      ? undefined
      : new Map(Object.entries(playwright.devices)).get(capabilities.device);
  if (capabilities.device !== undefined && !device)
    throw badCapability('device', "one of Playwright's, such as Pixel 7");
  throwIfAborted(signal);

  const mask = createMasker(hub);
  const shared = { timeout: OPEN_MS, slowMo: capabilities.slow_mo };
  let connection: Playwright.Browser | undefined;
  try {
    connection = await (hub
      ? connect(playwright[engine], hub, shared)
      : launch(playwright[engine], options.browser, {
          ...shared,
          args,
          headless: asked.headless ?? true,
        }));
    const context = await connection.newContext({
      ...device,
      viewport: asked.viewport ?? device?.viewport ?? DEFAULT_VIEWPORT,
      locale: capabilities.locale,
      ignoreHTTPSErrors: capabilities.acceptInsecureCerts,
      acceptDownloads: false,
    });
    const browser = new PlaywrightBrowser(connection, await context.newPage(), mask);
    const pointer = asked.page.pointer ?? (device?.hasTouch ? 'touch' : 'auto');
    return await drivePage(browser, { ...asked.page, pointer }, signal);
  } catch (error) {
    await connection?.close().catch(() => undefined);
    if (error instanceof ThumbwrightError) throw error;
    const why = quote(mask(messageOf(error)).split('\n')[0] ?? '', 300);
    throw hub
      ? new ThumbwrightError(
          'CONNECT_FAILED',
          `no browser was opened at ${hub.host}: ${why}`,
          'Check that the server is running, and that its Playwright is of the same version.',
        )
      : new ThumbwrightError(
          'BAD_CONFIG',
          `${engine} did not start: ${why}`,
          `Name it with --browser, or run npx playwright-core install ${engine}; with no display, keep it headless.`,
        );
  }
}

function checkCapabilities({ rest }: PageCapabilities): PlaywrightCapabilities {
  for (const [name, value] of Object.entries(rest)) {
    const type = TYPES.get(name);
    if (!type) {
      const known = ['browserURL', 'headless', 'viewport', 'pointer', ...TYPES.keys()].join(', ');
      throw badArgument(`playwright has no capability ${quote(name, 60)}`, `Use ${known}.`);
    }
    if (typeof value !== type) throw badCapability(name, name === 'args' ? 'a list' : `a ${type}`);
  }
  return rest;
}

async function load(): Promise<typeof Playwright> {
  try {
    return await import('playwright-core');
  } catch (error) {
    const cause = `playwright-core, an optional dependency, did not load: ${quote(messageOf(error), 120)}`;
    throw new ThumbwrightError('BAD_CONFIG', cause, 'Install it, or use the selenium driver.');
  }
}

function connect(
  type: Playwright.BrowserType,
  hub: URL,
  options: Playwright.ConnectOptions,
): Promise<Playwright.Browser> {
  const { url, headers } = withoutLogin(hub);
  return url.protocol.startsWith('ws')
    ? type.connect(url.href, { ...options, headers })
    : type.connectOverCDP(url.href, { ...options, headers });
}

function launch(
  type: Playwright.BrowserType,
  named: string | undefined,
  options: Playwright.LaunchOptions,
): Promise<Playwright.Browser> {
  // The process closes the browser itself, after it has written its reports.
  const base = { ...options, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  if (type.name() !== 'chromium') return type.launch(base);
  const executablePath = named ?? (existsSync(type.executablePath()) ? undefined : findChromium());
  return type.launch({
    ...base,
    executablePath,
    channel: executablePath || existsSync(type.executablePath()) ? undefined : 'chrome',
    // Root cannot have a sandbox, and Ubuntu grants none to the browsers that Playwright downloads.
    chromiumSandbox: executablePath !== undefined && process.getuid?.() !== 0,
    args: [...QUIET_CHROMIUM, ...(options.args ?? [])],
  });
}
