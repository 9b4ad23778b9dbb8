import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { serve } from '#harness';
import {
  completion,
  send,
  serve as provider,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';

const HEAL = ['--heal', '--structured'];
const PASSWORD = 'correct-horse-7';
const FILL_IN = [
  { tool: 'type_text', target: 'Email', text: 'ada@example.com' },
  { tool: 'type_text', target: 'Password', text: PASSWORD },
];

/** The demo app in a new release, on the given screen. */
async function release(changes, screen, options = {}) {
  const served = await serve({ flags: HEAL, ...options });
  Object.assign(served.phone.demoChanges, changes);
  served.phone.open(screen);
  return served;
}

/** The same, with a model. Each answer is made from the question that it gets. */
async function withModel(changes, screen, answers, env = {}) {
  const prompts = [];
  const replies = answers.map((answer) => (...exchange) => {
    const { content } = mock.requests.at(-1).body.messages.at(-1);
    const { text } = content.find(({ type }) => type === 'text');
    prompts.push(text);
    return send(completion(answer(text)))(...exchange);
  });
  const mock = await provider(...replies);
  const variables = {
    ...variablesFor(mock, true),
    ...env,
  };
  return { mock, prompts, ...(await release(changes, screen, { env: variables })) };
}

const picks = (verb, label) => (prompt) =>
  JSON.stringify({ do: verb, ref: new RegExp(`^(e\\d+) \\w+ "${label}"`, 'm').exec(prompt)[1] });

describe('free repairs', () => {
  test('nothing is healed unless it is asked for', async () => {
    const { fails, phone } = await release({ deleteBelowFold: true }, 'dialog', { flags: [] });
    await fails('NOT_FOUND', 'tap', { target: 'Delete file' });
    expect(phone.events).toEqual([]);
  });

  test('a moved button is scrolled to, and the suggested steps then pass unaided', async () => {
    const { call, phone } = await release({ deleteBelowFold: true }, 'dialog');
    const { text, structuredContent } = await call('tap', { target: 'Delete file' });
    expect(text).toMatch(/^tapped .*"Delete file": changed.*\nhealed: .*scrolled to/);
    const { healed, suggested_steps } = structuredContent.data;
    expect({ healed, suggested_steps }).toEqual({
      healed: true,
      suggested_steps: [
        { tool: 'swipe', direction: 'up', until: 'Delete file' },
        { tool: 'tap', target: 'Delete file' },
      ],
    });
    expect(phone.demo.dialogOpen).toBe(true);

    const unaided = await release({ deleteBelowFold: true }, 'dialog', { flags: [] });
    await unaided.ok('batch', { steps: suggested_steps, expect: 'Delete this file?' });
  });

  test('a step of a batch takes a label that says the same, and the keyboard is moved away', async () => {
    const { ok, phone } = await release({ signInLabel: 'Log in now' }, 'sign-in');
    const steps = [
      ...FILL_IN,
      ...['Forgot password', 'Sign in'].map((target) => ({ tool: 'tap', target })),
    ];
    const reply = await ok('batch', { steps, expect: 'Home' });
    expect(reply).toContain('healed: tap "Forgot password": hid the keyboard');
    expect(reply).toContain('healed: tap "Sign in": took "Log in now"');
    expect(phone.demo.signedIn).toBe(true);
  });

  test.each(['Sign out', 'Sign up', "Don't sign in"])(
    '"%s" does not pass for "Sign in"',
    async (signInLabel) => {
      const { fails, phone } = await release({ signInLabel }, 'sign-in');
      expect(await fails('NOT_FOUND', 'tap', { target: 'Sign in' })).toContain('not healed: ');
      expect(phone.demo.message).toBe('');
    },
  );

  test('an assertion is never healed, before or after a repair', async () => {
    const changes = { deleteBelowFold: true, deleteIsBroken: true };
    const { ok, fails, phone } = await release(changes, 'dialog');
    await fails('EXPECT_FAILED', 'wait_for', { target: 'Delete file', timeout_ms: 0 });
    expect(phone.events).toEqual([]);
    const wrong = { target: 'Delete file', expect: 'Delete the file?', timeout_ms: 200 };
    expect(await fails('EXPECT_FAILED', 'tap', wrong)).toContain('repaired, but failed');
    await fails('EXPECT_FAILED', 'tap', {
      target: 'Delete',
      expect: 'File deleted',
      timeout_ms: 200,
    });
    expect(await ok('observe')).not.toContain('File deleted');
  });

  test('repairs obey the policy', async () => {
    const flags = [...HEAL, '--allow-app', 'dev.thumbwright.game'];
    const { fails, phone } = await release({ deleteBelowFold: true }, 'dialog', { flags });
    const reply = await fails('NOT_FOUND', 'tap', { target: 'Delete file' });
    expect(reply).toContain('not healed: stopped by POLICY_DENIED');
    expect(phone.events).toEqual([]);
  });
});

describe('the model', () => {
  const RENAMED = { signInLabel: 'Continue' };

  test('finds a renamed button, is paid for, and sees nothing that was typed', async () => {
    const answers = [(prompt) => `Sure!\n\`\`\`json\n${picks('use', 'Continue')(prompt)}\n\`\`\``];
    const served = await withModel(RENAMED, 'sign-in', answers);
    const { ok, call, elements, phone, mock, home, client } = served;
    await ok('batch', { steps: FILL_IN });
    const [{ bounds }] = await elements({ find: '#email' });
    const { text, structuredContent } = await call('tap', { target: 'Sign in', expect: 'Home' });
    expect(text).toContain('took "Continue" (chosen by the model)');
    expect(structuredContent.data.suggested_steps.at(-1)).toMatchObject({ target: 'Continue' });
    expect(phone.demo.signedIn).toBe(true);
    expect(await ok('vision_spend_report')).toContain('$0.0012 of $2.0000; calls: 1');

    const sent = JSON.stringify(mock.requests[0].body);
    expect(sent).not.toMatch(new RegExp(`${PASSWORD}|ada@example`));
    const picture = sharp(Buffer.from(/base64,([^"]+)/.exec(sent)[1], 'base64'));
    const scale = (await picture.metadata()).width / 1080;
    const [left, top] = [bounds.left + 20, bounds.top + 20].map((at) => Math.round(at * scale));
    const field = await picture
      .extract({ left, top, width: 200, height: 50 })
      .greyscale()
      .raw()
      .toBuffer();
    expect(Math.max(...field) - Math.min(...field)).toBeLessThan(20);

    await client.close();
    const files = readdirSync(home, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
    expect(files.length).toBeGreaterThan(2);
    for (const name of files)
      expect(readFileSync(join(home, name), 'utf8')).not.toContain(PASSWORD);
  });

  test('sees nothing of what lies behind a dialog, where no tree tells what is secret', async () => {
    const { ok, fails, mock } = await withModel({}, 'dialog', [() => '{"do":"give_up"}']);
    await ok('tap', { target: 'Delete file', expect: 'Cancel' });
    await fails('NOT_FOUND', 'tap', { target: 'Archive' });
    const [, encoded] = /base64,([^"]+)/.exec(JSON.stringify(mock.requests[0].body));
    const above = { left: 0, top: 0, width: 600, height: 400 };
    const greys = await sharp(Buffer.from(encoded, 'base64'))
      .extract(above)
      .greyscale()
      .raw()
      .toBuffer();
    expect(new Set(greys).size).toBe(1);
  });

  test('cannot pick the opposite, tap what it likes or declare success, and gets five answers', async () => {
    const answers = [
      picks('use', 'Sign out'),
      picks('tap', 'Remember me'),
      () => '{"do":"done"}',
      () => '{"do":"use","ref":"e999"}',
      picks('use', 'Welcome'),
      picks('use', 'Remember me'),
    ];
    const { fails, phone, prompts } = await withModel(
      { signInLabel: 'Sign out' },
      'sign-in',
      answers,
    );
    expect(await fails('NOT_FOUND', 'tap', { target: 'Sign in' })).toContain('5 answers');
    expect(prompts).toHaveLength(5);
    expect(prompts[4]).toMatch(/it means something else\n.*not a tab, a menu or a close button/);
    expect(phone.demo).toMatchObject({ message: '', remember: false });
  });

  test('cannot send a password to a field that would show it', async () => {
    const answers = [picks('use', 'Email'), () => '{"do":"give_up"}'];
    const { fails, phone, prompts } = await withModel({}, 'sign-in', answers);
    await fails('NOT_FOUND', 'type_text', { target: 'Passcode', text: PASSWORD });
    expect(prompts[1]).toContain('it would show a secret');
    expect(prompts.join()).not.toContain(PASSWORD);
    expect(phone.demo.email).toBe('');
  });

  test("stops at the ledger's cap", async () => {
    const answers = [() => 'hm', picks('use', 'Continue')];
    const { fails, mock } = await withModel(RENAMED, 'sign-in', answers, { VISION_MAX_CALLS: '1' });
    expect(await fails('NOT_FOUND', 'tap', { target: 'Sign in' })).toContain(
      'stopped by SPEND_CAP',
    );
    expect(mock.requests).toHaveLength(1);
  });
});
