import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeImage } from '@thumbwright/imaging';
import { describe, expect, test } from 'vitest';
import { serve } from '#harness';

const flags = ['--profile', 'audit', '--ocr', 'off'];
const refIn = (text: string, rule: string) => new RegExp(`^${rule} (e\\d+)`, 'm').exec(text)![1];
const kinds = ({ content }) => content.map(({ type }) => type);

async function pictureIn(client, text: string) {
  const { contents } = await client.readResource({ uri: /thumbwright:\S+png/.exec(text)![0] });
  const { data, width } = await decodeImage(Buffer.from(contents[0].blob, 'base64'));
  return (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

describe('audit_layout', () => {
  test('finds each planted defect and nothing else, with refs that tap', async () => {
    const { ok, call, fails, elements, client } = await serve({ screen: 'layout-defects', flags });
    const text = await ok('audit_layout');
    expect(text.replace(/\be\d+ /g, '').split('\n')).toEqual([
      expect.stringMatching(/^5 findings in 9 controls and \d+ texts$/),
      'TAP-SMALL button "Tiny": 64x28 dp, needs 48x48',
      expect.stringMatching(/^OVERLAP button "Discard" and button "Save": 67% .* limit 33%$/),
      expect.stringMatching(/^CLIPPED button "Next": cut at the right edge, 47% /),
      expect.stringMatching(/^UNLABELLED button #share /),
      'LOW-CONTRAST text "Faint small print": 2:1 (#b4b4b4 on #fafbfe), needs 4.5:1',
    ]);
    await ok('tap', { target: refIn(text, 'TAP-SMALL'), expect: 'Pressed Tiny' });
    await ok('tap', { target: refIn(text, 'UNLABELLED'), expect: 'Pressed share' });

    const drawn = await call('audit_layout', { rules: ['TAP-SMALL'], draw: true });
    expect(drawn.text).toMatch(/^1 finding in 9 controls\nTAP-SMALL .*\nf\d+ /);
    expect(kinds(drawn)).toEqual(['text', 'image']);
    const [{ bounds }] = await elements({ find: 'Tiny' });
    expect((await pictureIn(client, drawn.text))(bounds.right + 1, bounds.bottom - 20)).toEqual([
      215, 0, 0,
    ]);
    await fails('BAD_ARGUMENT', 'audit_layout', { rules: ['UGLY'] });
  });

  test('says what it could not look at, and keeps to --no-images', async () => {
    const { ok, call, phone } = await serve({
      backend: 'adb',
      screen: 'long-list',
      flags: [...flags, '--no-images'],
    });
    const clean = await call('audit_layout', { draw: true });
    expect(clean.text).toMatch(
      /^no findings in \d+ controls and \d+ texts\n[^]*thumbwright:.*\nnote: images are off/,
    );
    expect(kinds(clean)).toEqual(['text']);
    phone.open('secure');
    expect(await ok('audit_layout', { draw: true })).toMatch(
      /LOW-CONTRAST: the app forbids.*\nnote: nothing was drawn/,
    );
    phone.open('game');
    expect(await ok('audit_layout')).toMatch(
      /^nothing could be audited\nnot audited: e\d+ canvas /,
    );
  });
});

describe('compare_screenshot', () => {
  test('saves, matches, reports a change, and takes masks, a threshold and an update', async () => {
    const { ok, call, fails, home, client, elements } = await serve({
      screen: 'layout-defects',
      flags,
    });
    const compare = (more = {}) => ({ baseline: 'start', ...more });
    const masks = ['contains=Pressed'];
    expect(await ok('compare_screenshot', compare({ masks }))).toMatch(
      /^saved .*nothing was compared$/,
    );
    const path = join(home, 'baselines', 'start.png');
    const saved = readFileSync(path);
    expect(await ok('compare_screenshot', compare())).toMatch(/^matches .*: 0% /);

    await ok('tap', { target: 'Fine' });
    const changed = await call('compare_screenshot', compare());
    expect(changed.text).toMatch(
      /^BASELINE_MISMATCH: .* 0\.0\d+% of the pixels differ.*\npx:\S+ in e\d+ text "Pressed Fine"\nf\d+ /,
    );
    expect([changed.isError, ...kinds(changed)]).toEqual([true, 'text', 'image']);
    const at = await pictureIn(client, changed.text);
    const [, left, top] = /px:(\d+),(\d+)/.exec(changed.text)!.map(Number);
    expect([at(left - 1, top), at(5, 5)]).toEqual([
      [220, 0, 0],
      [150, 175, 215],
    ]);
    expect(readFileSync(path).equals(saved)).toBe(true);

    const [{ bounds }] = await elements({ find: 'Pressed Fine' });
    const region = `px:${bounds.left},${bounds.top}..${bounds.right},${bounds.bottom}`;
    for (const more of [{ masks }, { masks: [region] }, { threshold: 0.01 }]) {
      expect(await ok('compare_screenshot', compare(more))).toMatch(/^matches/);
    }
    await fails('BASELINE_MISMATCH', 'compare_screenshot', compare({ masks: ['Tiny'] }));
    expect(await ok('compare_screenshot', compare({ update: true }))).toMatch(/^saved/);
    expect(await ok('compare_screenshot', compare())).toMatch(/^matches/);
  });

  test('lets a caret blink, but not a letter appear', async () => {
    const { ok, fails } = await serve({ screen: 'sign-in', flags });
    const args = { baseline: 'form', crop: '#email' };
    await ok('compare_screenshot', args);
    await ok('tap', { target: '#email' });
    expect(await ok('compare_screenshot', args)).toContain('only the caret differs');
    await ok('type_text', { text: 'l' });
    await fails('BASELINE_MISMATCH', 'compare_screenshot', args);
  });

  test('compares a crop, and refuses what it cannot compare', async () => {
    const { ok, fails, home, phone } = await serve({ screen: 'layout-defects', flags });
    const tool = 'compare_screenshot';
    const [upper, lower] = [
      { baseline: 'upper', crop: 'Fine' },
      { baseline: 'lower', crop: '0%,30%..100%,100%' },
    ];
    for (const args of [upper, lower]) await ok(tool, args);
    await ok('tap', { target: 'Tiny' });
    expect(await ok(tool, upper)).toMatch(/^matches/);
    expect(await fails('BASELINE_MISMATCH', tool, lower)).toContain('text "Pressed Tiny"');
    expect(await ok(tool, { ...lower, masks: ['Pressed Tiny'] })).toMatch(/^matches/);

    await fails('BAD_ARGUMENT', tool, { baseline: '../outside' });
    expect(existsSync(join(home, 'outside.png'))).toBe(false);
    await fails('NOT_FOUND', tool, { ...lower, masks: ['No such label'] });
    await fails('BAD_ARGUMENT', tool, { ...lower, masks: ['0%,0%..100%,100%'] });
    writeFileSync(join(home, 'baselines', 'upper.png'), 'not a picture');
    await fails('BAD_IMAGE', tool, upper);
    phone.rotate(1);
    expect(await fails('BASELINE_SIZE', tool, lower)).toMatch(
      /is 1080x1680, and this crop is 2400x756/,
    );
  });
});
