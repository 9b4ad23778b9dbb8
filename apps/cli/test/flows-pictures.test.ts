import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cropFrame, decodeImage, encodePng } from '@thumbwright/imaging';
import { expect, test } from 'vitest';
import { needs } from '#testing';
import {
  completion,
  send,
  serve as mockServer,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';
import { flow, flowServer } from '../../../test/flows.ts';

const saved = (folder, ...path) => join(folder, 'execution_output', 'flows', ...path);

test('screenshots are saved for each flow, cropped, and compared with a reference', async () => {
  const { run, call, phone } = await flowServer();
  phone.open('sign-in');
  const take = flow(`
- waitForAnimationToEnd
- takeScreenshot: .shots/home
- takeScreenshot: { path: button, cropOn: Sign in }
- assertScreenshot: .shots/home`);
  const taken = await run({
    'a.yaml': take,
    '.b.yaml': flow('- takeScreenshot: { path: button, cropOn: Email }'),
  });
  expect(taken.text).toContain('2 passed');
  const whole = await decodeImage(readFileSync(saved(taken.folder, 'a', '_shots', 'home.png')));
  expect(whole).toMatchObject({ width: 1080, height: 2400 });
  expect(readdirSync(saved(taken.folder, '_b'))).toEqual(['button.png']);
  const button = readFileSync(saved(taken.folder, 'a', 'button.png'));
  const picture = await decodeImage(button);
  expect(picture.height).toBeLessThan(200);

  // A tenth of the rows are inverted, and the rest are a little darker.
  const cut = Math.ceil(picture.height / 10) * picture.width * 4;
  const data = picture.data.map((level, at) => (at < cut ? level ^ 128 : Math.max(0, level - 15)));
  const changed = await encodePng({ ...picture, data });
  const compare = (keys, image) =>
    run({ 'a.yaml': flow(`- assertScreenshot: { path: ref, ${keys} }`), 'ref.png': image });
  expect((await compare('cropOn: Sign in, thresholdPercentage: 85', changed)).text).toContain(
    '1 passed',
  );
  const missed = await compare('cropOn: Sign in', changed);
  expect(missed.text).toMatch(/a\.yaml:3: EXPECT_FAILED: .* 8\d[.\d]*% of the pixels are alike/);
  expect(existsSync(saved(missed.folder, 'a', 'ref_diff.png'))).toBe(true);
  expect((await compare('', button)).text).toContain('BASELINE_SIZE');

  const missing = await run('- assertScreenshot: { path: new, cropOn: Sign in }');
  expect(missing.text).toMatch(/nothing was run.*flow\.yaml:3: there is no reference image/s);
  const again = { path: missing.folder, screenshots: 'none' };
  const recorded = await call('run_suite', { ...again, update_baselines: true });
  expect(recorded.text).toContain('new.png was saved as a baseline');
  expect((await call('run_suite', again)).text).toContain('1 passed');

  const outside = await run(
    '- takeScreenshot: ../../x\n- startRecording: /x\n- takeScreenshot: a/',
  );
  expect(outside.text).toMatch(/nothing was run.*:3:.*within.*:4:.*within.*:5:.*name of a file/s);
  expect((await run(`- takeScreenshot: \${'..'}/x`)).text).toMatch(/1 failed.*stay within/s);
});

test('no secret is in a screenshot, in its name, or in what the vision provider gets', async () => {
  const provider = await mockServer(send(completion('yes')));
  const { run, phone, elements } = await flowServer({ env: variablesFor(provider, true) });
  phone.open('sign-in');
  const commands = `
- tapOn: Email
- inputText: \${TOKEN}
- takeScreenshot: { path: 'as-\${TOKEN}', cropOn: { id: email } }
- takeScreenshot: whole
- assertWithAI: { assertion: There is a form, optional: false }`;
  const { folder, text } = await run(commands, { env: { TOKEN: 'swordfish' } });
  expect(text).toContain('1 passed');
  expect(readdirSync(saved(folder, 'flow'))).toEqual(['as-___.png', 'whole.png']);
  const { data } = await decodeImage(readFileSync(saved(folder, 'flow', 'as-___.png')));
  expect(new Set(data.filter((_, at) => at % 4 === 0)).size).toBe(1);

  const [, encoded] = /base64,([^"]+)/.exec(JSON.stringify(provider.requests[0].body));
  const sent = await decodeImage(Buffer.from(encoded, 'base64'));
  const all = await elements();
  const contrastOf = (id) => {
    const { bounds } = all.find((each) => each.id?.endsWith(id));
    const scale = sent.width / 1080;
    // The margin leaves out what compression smears at the edges.
    const [left, top] = [bounds.left, bounds.top].map((at) => Math.round(at * scale) + 8);
    const [right, bottom] = [bounds.right, bounds.bottom].map((at) => Math.round(at * scale) - 8);
    const reds = cropFrame(sent, { left, top, right, bottom }).data.filter((_, at) => at % 4 === 0);
    return Math.max(...new Set(reds)) - Math.min(...new Set(reds));
  };
  expect(contrastOf('email')).toBeLessThan(20);
  expect(contrastOf('remember')).toBeGreaterThan(100);

  // The keyboard offers what was typed among its suggestions.
  const keys = { left: 0, top: 1700, right: 1080, bottom: 2200 };
  const shadesOf = (frame) => new Set(cropFrame(frame, keys).data.filter((_, at) => at % 4 === 0));
  const shot = (name) => decodeImage(readFileSync(saved(folder, 'flow', name)));
  expect(shadesOf(await shot('whole.png')).size).toBe(1);
});

test.runIf(needs.ffmpeg)(
  'a recording that a failed flow leaves running is saved whole',
  async () => {
    const { run, phone } = await flowServer();
    phone.open('sign-in');
    const { folder, text } = await run(
      '- startRecording: clip\n- tapOn: Email\n- assertTrue: false',
      { env: { TOKEN: 'swordfish' } },
    );
    expect(text).toMatch(/flow\.yaml:5: EXPECT_FAILED/);
    expect(text).toContain('the video shows any secret');
    expect(readFileSync(saved(folder, 'flow', 'clip.mp4')).includes('moov')).toBe(true);
  },
);
