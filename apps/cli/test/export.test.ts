import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, refOf, rig, scratch, serve } from '#harness';
import {
  completion,
  send,
  serve as provider,
  variablesFor,
} from '../../../packages/vision/test/mock.ts';

/** How often to replay at the recorded size. One replay at another size always runs. */
const REPLAYS = Number(process.env.EXPORT_REPLAYS ?? 0);
const FORMATS = process.env.EXPORT_FORMAT?.split(',') ?? ['flow', 'csv'];
const SLOW = { timeout: 240_000 + REPLAYS * 240_000 };
const PASSWORD = 'open, "$esame" 42';
const [DEMO, GAME] = ['dev.thumbwright.demo', 'dev.thumbwright.game'];

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const textIn = (folder) =>
  filesIn(folder)
    .map((path) => readFileSync(path, 'latin1'))
    .join('\n');

/** A session that can export to `folder`. */
async function recorder({ flags = [], ...options } = {}) {
  const root = scratch();
  const served = await serve({
    ...options,
    flags: ['--profile', 'suite,game,device', '--host-root', root, ...flags],
  });
  const folder = join(root, 'suite');
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  return { ...served, folder, read };
}

async function replay(folder, { env }, flags = []) {
  const out = scratch();
  const variables = { ...env, SUITE_PASSWORD: PASSWORD, MAESTRO_PASSWORD: PASSWORD };
  const { code, stdout, stderr } = await cli(['run', folder, '--out', out, ...flags], variables);
  return { code, output: stdout + stderr, reports: textIn(out) };
}

/** A vision provider that gives these answers, and the variables that lead to it. */
async function model(...replies) {
  const mock = await provider(...replies);
  const env = variablesFor(mock);
  return { mock, env };
}

async function signIn(ok) {
  const form = await ok('launch_app', { app: DEMO, restart: true, reply: 'full' });
  await ok('type_text', { target: refOf(form, '"Email"'), text: 'ada@example.com' });
  await ok('type_text', { target: refOf(form, '"Password"'), text: PASSWORD });
  return ok('tap', { target: refOf(form, '"Sign in"'), expect: 'Long list' });
}

test(
  'a session across the demo app and the game replays, also at another resolution',
  SLOW,
  async () => {
    const backend = 'agent';
    const { ok, call, fails, phone, folder, read, home } = await recorder({ backend });
    const menu = await signIn(ok);
    await fails('NOT_FOUND', 'tap', { target: 'Settings' });
    await ok('tap', { target: refOf(menu, '"Dialog"') });
    await ok('tap', { target: 'Delete file', expect: 'Delete this file?' });
    await ok('tap', { target: 'Delete', expect: 'File deleted', timeout_ms: 2000 });
    await ok('press_key', { key: 'BACK' });
    const rows = await ok('tap', { target: 'Identical rows', expect: 'Beta' });
    const remove = /"Beta".*\n[+~]? ?(e\d+) button "Remove"/.exec(rows)[1];
    await ok('tap', { target: remove, expect_absent: 'Beta' });
    await ok('batch', {
      steps: [
        { tool: 'press_key', key: 'BACK' },
        { tool: 'tap', target: 'Long list' },
        { tool: 'swipe', direction: 'up', until: 'Item 22' },
        { tool: 'tap', target: 'Item 22' },
      ],
      expect: 'Item 22 details',
    });
    const panel = await ok('observe', { display: 2 });
    await ok('tap', { target: refOf(panel, '"Warmer"'), expect: 'Temperature: 21' });
    await ok('tap', { target: 'Cooler', display: 2, expect: 'Temperature: 20' });

    await ok('launch_app', { app: GAME, expect: 'Play' });
    const [, frame, width] = /^(f\d+) (\d+)x/.exec((await call('screenshot')).text);
    const { left, top, right, bottom } = phone.game.bounds.gear;
    const gear = [left + right, top + bottom].map((twice) => Math.round((twice * width) / 2160));
    await ok('tap', { target: `${frame}:${gear.join(',')}`, expect: 'Close' });
    const title = await ok('tap', { target: 'Close', reply: 'full' });
    const level = await ok('tap', { target: refOf(title, '"Play"'), expect: 'Level 1' });
    await ok('touch', { action: 'down', target: refOf(level, '"KEY"') });
    await ok('touch', { action: 'move', target: 'CHEST', duration_ms: 400 });
    await ok('touch', { action: 'up', expect: 'You win' });

    const reply = await ok('export_suite', { path: 'suite', name: 'Both apps' });
    expect(reply).toMatch(
      /\nbefore a run, set SUITE_PASSWORD\nleft out: .*\(tap\) failed with NOT_FOUND$/,
    );
    const elements = read('test_data/elements.csv');
    expect(elements).toContain('sign_in_button,target:#sign_in,target:Sign in');
    expect(elements).toContain('target:Beta >> Remove');
    expect(elements).toContain('target:image=picture_1.png');
    expect(elements + read('modules/modules.csv')).not.toMatch(/\b[ef]\d+\b|px:|%/);

    const flow = join(folder, '../both.yaml');
    expect(await ok('export_suite', { path: flow, name: 'Both apps' })).toMatch(
      /Maestro lacks: display, drawnText, template, touchDown, touchMove, touchUp\nrun it with -e MAESTRO_PASSWORD=…, or run_suite's env\nleft out: .*\(tap\) failed with NOT_FOUND$/,
    );
    await expect(read('../both.yaml')).toMatchFileSnapshot('exported/both.yaml');

    const { mock, env } = await model(send(completion('never asked')));
    const screens = [
      ...Array(REPLAYS).fill({}),
      { size: { width: 720, height: 1280 }, density: 280 },
    ];
    // The replays at one size share a device, so each starts where the last one ended.
    const [same, other] = [
      await rig({ backend }),
      await rig({ backend, devices: [screens.at(-1)] }),
    ];
    for (const [screen, path] of screens.flatMap((each) =>
      FORMATS.map((format) => [each, { flow, csv: folder }[format]]),
    )) {
      const devices = screen.size ? other : same;
      await devices.phone.shell(`am force-stop ${GAME}`);
      expect(devices.phone.game.won).toBe(false);
      const run = await replay(path, { env: { ...devices.env, ...env } });
      expect(run.code, run.output).toBe(0);
      expect(devices.phone.game.won).toBe(true);
      expect(run.output + run.reports + textIn(devices.home)).not.toContain('$esame');
    }
    same.phone.demoChanges.deleteIsBroken = true;
    expect(await replay(flow, same)).toMatchObject({
      code: 1,
      output: expect.stringMatching(/EXPECT_FAILED.*File deleted/),
    });
    expect(mock.requests).toEqual([]);
    expect(textIn(folder) + textIn(home)).not.toContain('$esame');
  },
);

test('healing gets a suite past a new release, but not past a bug', SLOW, async () => {
  const backend = 'agent';
  const { ok, folder, read } = await recorder({ backend });
  await signIn(ok);
  await ok('tap', { target: 'Dialog' });
  await ok('tap', { target: 'Delete file', expect: 'Delete this file?', timeout_ms: 1000 });
  await ok('tap', { target: 'Delete', expect_absent: 'Delete this file?' });
  await ok('swipe', { direction: 'up', until: 'File deleted' });
  await ok('export_suite', { path: 'suite' });
  const written = textIn(folder);

  const release = async (changes) => {
    const devices = await rig({ backend });
    Object.assign(devices.phone.demoChanges, changes);
    return devices;
  };
  const changed = { signInLabel: 'Log in', deleteBelowFold: true };
  const off = await replay(folder, await release(changed));
  expect(off).toMatchObject({ code: 1, output: expect.stringContaining('NOT_FOUND') });

  const devices = await release(changed);
  const on = await replay(folder, devices, ['--heal', '--json']);
  expect(on.code, JSON.parse(on.output).text).toBe(0);
  expect(devices.phone.demo.fileDeleted).toBe(true);
  expect(textIn(folder)).toBe(written);
  const healed = JSON.parse(on.output).data.cases[0].steps.filter(({ healing }) => healing);
  expect(healed.map(({ healing }) => healing.suggested_steps)).toEqual([
    [{ keyword: 'Press Element', params: ['target:Log in'] }],
    [
      { keyword: 'Drag', params: ['direction=up', expect.stringMatching(/^until=target:/)] },
      { keyword: 'Press Element', params: ['${delete_file_button}'] },
    ],
  ]);
  expect(on.reports).toContain('Write instead:');

  // Each suggestion goes in place of its line.
  const lines = read('modules/modules.csv').split('\n');
  for (const { module, at, healing } of healed) {
    const rows = healing.suggested_steps.map(({ keyword, params }) => [module, keyword, ...params]);
    lines[at.line - 1] = rows.join('\n');
  }
  const mended = scratch();
  cpSync(folder, mended, { recursive: true });
  writeFileSync(join(mended, 'modules/modules.csv'), lines.join('\n'));
  const next = await release(changed);
  const unaided = await replay(mended, next);
  expect(unaided.code, unaided.output).toBe(0);
  expect(next.phone.demo.fileDeleted).toBe(true);

  for (const flags of [[], ['--heal']]) {
    const broken = await replay(folder, await release({ deleteIsBroken: true }), flags);
    expect(broken).toMatchObject({
      code: 1,
      output: expect.stringMatching(/NOT_FOUND.*File deleted/),
    });
  }
});
