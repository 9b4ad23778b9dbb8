export { openAppium } from './appium.ts';
export { openSelenium, type SeleniumOptions } from './selenium.ts';
