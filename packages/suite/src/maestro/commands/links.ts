import { hasCode } from '@thumbwright/core';
import * as z from 'zod';
import { flag, text } from '../fields.ts';
import type { FlowStep } from '../step.ts';
import { defineCommand, type CommandType } from '../types.ts';
import { noteEach } from './notes.ts';

/** In the order of preference. With none of them, any app may take the link. */
const BROWSERS = ['com.android.chrome', 'org.mozilla.firefox'];
const CHOOSER_BUTTON = 'id=android:id/button_once';
/** Chrome's first run asks to accept its terms, and then to sign in. */
const CHROME_WELCOME = ['terms_accept', 'negative_button'].map(
  (id) => `id=com.android.chrome:id/${id}`,
);

async function open(url: string, browser: boolean, step: FlowStep): Promise<void> {
  if (step.device.browser) {
    await step.send({ tool: 'launch_app', app: url });
    return;
  }
  for (const app of browser ? BROWSERS : []) {
    const result = await step.device.callTool('open_link', { url, app });
    if (hasCode(result.error, 'UNKNOWN_APP')) continue;
    return noteEach(step, step.record(result).notes);
  }
  noteEach(step, (await step.callTool('open_link', { url })).notes);
}

/** Gets past what Android and Chrome may put between a link and its page. */
async function passPrompts(url: string, step: FlowStep): Promise<void> {
  const shows = async (target: string): Promise<boolean> =>
    (await step.device.elements({ target })).length > 0;
  if (step.command.appId !== undefined && (await shows(CHOOSER_BUTTON))) {
    // The chooser lists apps by their labels. Naming the package cannot pick a namesake.
    const app = await step.appId();
    const result = await step.device.callTool('open_link', { url, app });
    if (hasCode(result.error, 'LAUNCH_FAILED', 'UNKNOWN_APP', 'BAD_ARGUMENT')) {
      step.note(`the chooser stays open: ${result.error.message}`);
    } else {
      step.record(result);
      step.note(`autoVerify gave the link to ${app}`);
    }
  }
  for (const target of CHROME_WELCOME) {
    if (await shows(target)) await step.send({ tool: 'tap', target });
  }
}

const link = text.pipe(z.string().trim().min(1));

const openLink = defineCommand({
  name: 'openLink',
  shorthand: 'link',
  args: z.strictObject({ link, browser: flag.nullish(), autoVerify: flag.nullish() }),
  async run(args, step) {
    await open(args.link, args.browser ?? false, step);
    if (args.autoVerify && !step.device.browser) await passPrompts(args.link, step);
  },
});

const openBrowser = defineCommand({
  name: 'openBrowser',
  shorthand: 'link',
  args: z.strictObject({ link }),
  run: (args, step) => open(args.link, true, step),
});

export const LINKS: CommandType[] = [openLink, openBrowser];
