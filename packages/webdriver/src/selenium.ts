import {
  DEFAULT_VIEWPORT,
  drivePage,
  localArguments,
  parseHubUrl,
  QUIET_CHROMIUM,
  readCapabilities,
  type Capabilities,
  type OpenOptions,
  type PageCapabilities,
} from '@thumbwright/browser';
import { isRecord, ThumbwrightError, type Driver } from '@thumbwright/core';
import { checkAllowed, RIG_HINT } from './allowed-capabilities.ts';
import { BROWSER_DEFAULTS, WebDriverBrowser } from './browser.ts';
import { startChromedriver } from './chromedriver.ts';
import { WebDriverClient } from './client.ts';
import { withDataKept } from './keep-data.ts';

const CHROME = 'goog:chromeOptions';
const OPTIONS_OF = new Map([
  ['chrome', CHROME],
  ['microsoftedge', 'ms:edgeOptions'],
  ['firefox', 'moz:firefoxOptions'],
]);

export interface SeleniumOptions extends OpenOptions {
  /** The program that is started when there is no `url`. Default: the one on PATH. */
  chromedriver?: string;
}

/** A browser on a Selenium Grid or any WebDriver server, or else Chrome on this machine. */
export async function openSelenium(options: SeleniumOptions = {}): Promise<Driver> {
  const hub = parseHubUrl(options, ['http', 'https']);
  const asked = readCapabilities('selenium', options);
  const capabilities = { browserName: 'chrome', ...asked.rest };
  if (hub) {
    if (options.checkUrl) checkAllowed(capabilities, RIG_HINT);
    return openBrowser(hub, { ...asked, rest: capabilities }, options);
  }
  const { headless = true, viewport = DEFAULT_VIEWPORT } = asked;
  const rest = forLocalChrome(capabilities, options.browser);
  const { url, stop } = await startChromedriver(options.chromedriver, options.signal);
  try {
    return await openBrowser(url, { ...asked, headless, viewport, rest }, options, stop);
  } catch (error) {
    await stop();
    throw error;
  }
}

export async function openBrowser(
  hub: URL,
  { page, headless, viewport, rest }: PageCapabilities,
  options: OpenOptions,
  afterClose?: () => Promise<void>,
): Promise<Driver> {
  const { signal } = options;
  // A dialog is left open, for the caller to see and answer.
  const capabilities = {
    ...BROWSER_DEFAULTS,
    ...(headless ? withoutWindow(rest) : rest),
    unhandledPromptBehavior: 'ignore',
  };
  const client = await WebDriverClient.open(hub, withDataKept(capabilities), options);
  const browser = new WebDriverBrowser(client, afterClose);
  const emulated = 'mobileEmulation' in optionsIn(rest, CHROME);
  try {
    if (viewport && !emulated) await browser.resize(viewport, signal);
    await browser.followTabs(signal);
  } catch (error) {
    await browser.close();
    throw error;
  }
  return drivePage(browser, page, signal);
}

function optionsIn(capabilities: Capabilities, name: string): Capabilities {
  const options = capabilities[name];
  return isRecord(options) ? options : {};
}

function withoutWindow(capabilities: Capabilities): Capabilities {
  const name = OPTIONS_OF.get(String(capabilities.browserName).toLowerCase());
  if (!name) {
    const cause = 'headless is known only for chrome, MicrosoftEdge and firefox';
    throw new ThumbwrightError('UNSUPPORTED', cause, 'Leave it out.');
  }
  const options = optionsIn(capabilities, name);
  return {
    ...capabilities,
    [name]: { ...options, args: [options.args ?? [], '--headless'].flat() },
  };
}

function forLocalChrome(capabilities: Capabilities, binary: string | undefined): Capabilities {
  if (!/^chrom(e|ium)$/i.test(String(capabilities.browserName))) {
    const hint = "Start that browser's driver or a Grid, and give its url.";
    throw new ThumbwrightError('UNSUPPORTED', 'without a url, only Chrome is started', hint);
  }
  const { args: given, ...options } = optionsIn(capabilities, CHROME);
  checkAllowed(
    { ...capabilities, [CHROME]: options },
    'Leave it out, or start chromedriver yourself and give its url.',
  );
  // Chrome does not start as root otherwise.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = [...QUIET_CHROMIUM, ...asRoot, ...localArguments(given)];
  const noDownloads = { download_restrictions: 3 };
  return {
    ...capabilities,
    browserName: 'chrome',
    [CHROME]: { ...options, binary, args, prefs: noDownloads },
  };
}
