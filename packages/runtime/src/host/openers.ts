import type { Settings } from '@thumbwright/settings';
import type { Opener } from '../session/devices.ts';

/** The drivers that `start_session` can name besides Android. Each loads when it is first asked for. */
export function openersFor({ browser, chromedriver }: Settings): Record<string, Opener> {
  let opened = 0;
  // A suite opens several of a kind at once, and tells them apart by id.
  const own = (name: string): { id: string } => ({ id: `${name}-${++opened}` });
  return {
    async appium(target, signal) {
      const { openAppium } = await import('@thumbwright/webdriver');
      return openAppium({ ...target, ...own('appium'), signal });
    },
    async selenium(target, signal) {
      const { openSelenium } = await import('@thumbwright/webdriver');
      return openSelenium({ ...target, ...own('selenium'), browser, chromedriver, signal });
    },
    async playwright(target, signal) {
      const { openPlaywright } = await import('@thumbwright/playwright');
      return openPlaywright({ ...target, ...own('playwright'), browser, signal });
    },
  };
}
