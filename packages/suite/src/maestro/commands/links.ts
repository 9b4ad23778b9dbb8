import { hasCode } from '@thumbwright/core';
import * as z from 'zod';
import { flag, text, whole } from '../fields.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';
import { noteEach } from './notes.ts';

/** In the order of preference. With none of them, any app may take the link. */
const BROWSERS = ['com.android.chrome', 'org.mozilla.firefox'];
const CHOOSER_BUTTON = 'id=android:id/button_once';
/** Chrome's first run asks to accept its terms, and then to sign in. */
const CHROME_WELCOME = ['terms_accept', 'negative_button'].map(
  (id) => `id=com.android.chrome:id/${id}`,
);

interface Link {
  url: string;
  display?: number;
}

async function open(link: Link, inBrowser: boolean, step: FlowStep): Promise<void> {
  const { device } = step;
  if (device.browser) {
    await step.send({ tool: 'launch_app', app: link.url });
    return;
  }
  for (const app of inBrowser ? BROWSERS : []) {
    const result = await device.callTool('open_link', { ...link, app });
    if (!hasCode(result.error, 'UNKNOWN_APP')) return noteEach(step, step.record(result).notes);
  }
  let result = await device.callTool('open_link', { ...link });
  // With --allow-app, a link has to name the app that takes it.
  if (hasCode(result.error, 'POLICY_DENIED') && !inBrowser && step.command.appId !== undefined) {
    const app = await step.appId();
    step.note(`the link was offered only to ${app}, as the policy does not allow every app`);
    result = await device.callTool('open_link', { ...link, app });
  }
  noteEach(step, step.record(result).notes);
}

/** Gets past what Android and Chrome may put between a link and its page. */
async function passPrompts({ url, display }: Link, step: FlowStep): Promise<void> {
  const shows = async (target: string): Promise<boolean> =>
    (await step.device.elements({ target, display })).length > 0;
  if (step.command.appId !== undefined && (await shows(CHOOSER_BUTTON))) {
    // The chooser lists apps by their labels. Naming the package cannot pick a namesake.
    const app = await step.appId();
    const result = await step.device.callTool('open_link', { url, app, display });
    if (hasCode(result.error, 'LAUNCH_FAILED', 'UNKNOWN_APP', 'BAD_ARGUMENT')) {
      step.note(`the chooser stays open: ${result.error.message}`);
    } else {
      step.record(result);
      step.note(`autoVerify gave the link to ${app}`);
    }
  }
  for (const target of CHROME_WELCOME) {
    if (await shows(target)) await step.send({ tool: 'tap', target, display });
  }
}

const link = text.pipe(z.string().trim().min(1));

const openLink = defineCommand({
  name: 'openLink',
  shorthand: 'link',
  args: z.strictObject({
    link,
    browser: flag.nullish(),
    autoVerify: flag.nullish(),
    display: whole.optional(),
  }),
  async run(args, step) {
    const wanted = { url: args.link, display: args.display };
    await open(wanted, args.browser ?? false, step);
    if (args.autoVerify && !step.device.browser) await passPrompts(wanted, step);
  },
});

const openBrowser = defineCommand({
  name: 'openBrowser',
  shorthand: 'link',
  args: z.strictObject({ link }),
  run: (args, step) => open({ url: args.link }, true, step),
});

export const LINKS: CommandType[] = [openLink, openBrowser];
