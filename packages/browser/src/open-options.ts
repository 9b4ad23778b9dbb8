import {
  badArgument,
  findProgram,
  isRecord,
  quote,
  ThumbwrightError,
  type Size,
} from '@thumbwright/core';
import { addressToOpen } from './address.ts';
import type { PageOptions } from './driver.ts';

export type Capabilities = Record<string, unknown>;

export interface OpenOptions {
  /** Names the device in replies. Default: the driver's name. */
  id?: string;
  /** The hub or server. Without it, a browser is started on this machine. */
  url?: string;
  capabilities?: Capabilities;
  /**
   * Set this for a caller who is not trusted, and throw from it for a hub that is not allowed. With
   * it, no browser is started here, and capabilities can name no program or file.
   */
  checkUrl?: (url: string) => void;
  /** The program of a browser that is started here. Default: Chromium or Chrome on PATH. */
  browser?: string;
  /** Outranks `process.env` for the proxy through which a WebDriver hub is reached. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export const DEFAULT_VIEWPORT: Size = { width: 1280, height: 800 };
const MAX_SIDE = 8000;

/** A browser that we start should talk to the page under test and to nobody else. */
export const QUIET_CHROMIUM = [
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  // Without a GPU there is no WebGL otherwise.
  '--enable-unsafe-swiftshader',
];

/** Many of a browser's other arguments name a program to run or a file to write. */
const HARMLESS_ARGUMENT =
  /^-{0,2}(headless(=new)?|incognito|start-maximized|hide-scrollbars|mute-audio|force-dark-mode|ignore-certificate-errors|disable-(gpu|dev-shm-usage|extensions|notifications)|enable-unsafe-swiftshader|window-size=\d{1,4}[,x]\d{1,4}|force-device-scale-factor=\d(\.\d+)?|lang=[\w-]+|user-agent=[ -~]+)$/;

export const isHarmlessArgument = (argument: unknown): boolean =>
  typeof argument === 'string' && HARMLESS_ARGUMENT.test(argument);

/** The arguments for a browser that is started here. */
export function localArguments(given: unknown = []): string[] {
  if (!Array.isArray(given)) throw badCapability('args', 'a list');
  const refused = given.findIndex((each) => !isHarmlessArgument(each) && each !== '--no-sandbox');
  if (refused < 0) return given as string[];
  const name = quote(String(given[refused]).replace(/=.*/s, ''), 60);
  const hint = 'Leave it out, or start the browser yourself and give its server as url.';
  throw new ThumbwrightError('POLICY_DENIED', `a browser is not started with ${name}`, hint);
}

export function badCapability(name: string, wanted: string): ThumbwrightError {
  const cause = `the capability ${name} is not ${wanted}`;
  return badArgument(cause, 'Correct it, or leave it out.');
}

export interface PageCapabilities {
  page: PageOptions;
  headless?: boolean;
  viewport?: Size;
  rest: Capabilities;
}

/** Splits off the capabilities that every browser driver reads. `browserURL` is optics' name. */
export function readCapabilities(backend: string, options: OpenOptions): PageCapabilities {
  const given = Object.entries(options.capabilities ?? {}).filter(([, value]) => value !== null);
  const { browserURL, pointer, headless, viewport, ...rest } = Object.fromEntries(given);
  if (pointer !== undefined && pointer !== 'auto' && pointer !== 'mouse' && pointer !== 'touch') {
    throw badCapability('pointer', 'auto, mouse or touch');
  }
  if (browserURL !== undefined && typeof browserURL !== 'string') {
    throw badCapability('browserURL', 'an address');
  }
  if (headless !== undefined && typeof headless !== 'boolean') {
    throw badCapability('headless', 'true or false');
  }
  const firstPage = browserURL ? addressToOpen(browserURL) : undefined;
  return {
    page: { id: options.id ?? backend, backend, pointer, firstPage },
    headless,
    viewport: viewport === undefined ? undefined : sizeFrom(viewport),
    rest,
  };
}

function sizeFrom(viewport: unknown): Size {
  const size = isRecord(viewport) ? viewport : {};
  const [width, height] = [Number(size.width), Number(size.height)];
  if ([width, height].every((side) => Number.isInteger(side) && side > 0 && side <= MAX_SIDE)) {
    return { width, height };
  }
  throw badCapability('viewport', `{width, height}, each from 1 to ${MAX_SIDE}`);
}

/** The hub's address, once it is known to be allowed. Undefined means a browser on this machine. */
export function parseHubUrl({ url, checkUrl }: OpenOptions, schemes: string[]): URL | undefined {
  if (!url?.trim()) {
    if (!checkUrl) return undefined;
    const hint = 'Give as url a hub that its operator allows.';
    throw new ThumbwrightError('POLICY_DENIED', 'a rig starts no browser for its clients', hint);
  }
  const hub = URL.canParse(url) ? new URL(url) : undefined;
  if (!hub || hub.pathname.includes('@') || !schemes.includes(hub.protocol.slice(0, -1))) {
    // The address is not quoted, as a mistyped one may still hold a key.
    const hint = `Start it with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}, and percent-encode any password.`;
    throw badArgument('url is not the address of a hub', hint);
  }
  checkUrl?.(hub.href);
  return hub;
}

export const findChromium = (): string | undefined =>
  ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']
    .map((name) => findProgram(name))
    .find(Boolean);
