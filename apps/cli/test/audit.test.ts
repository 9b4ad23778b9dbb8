import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeImage } from '@thumbwright/imaging';
import { expect, test } from 'vitest';
import { cli, rig } from '#harness';

const ALL = ['TAP-SMALL', 'OVERLAP', 'CLIPPED', 'UNLABELLED', 'LOW-CONTRAST'];
const rulesIn = ({ stdout }) =>
  JSON.parse(stdout).data?.findings?.map(({ rule }) => rule) ?? stdout;

test('audits a device, and exits 1 only on findings', async () => {
  const { env, phone, home } = await rig();
  phone.open('layout-defects');
  const out = join(home, 'drawn.png');
  const faulty = await cli(['audit', '--json', '--out', out], env);
  expect([faulty.code, rulesIn(faulty)]).toEqual([1, ALL]);
  expect(await decodeImage(readFileSync(out))).toMatchObject({ width: 1080, height: 2400 });
  phone.open('home');
  expect(await cli(['audit'], env)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^no findings/),
  });
});

test('audits a saved dump, and skips the rules that it lacks the facts for', async () => {
  const { phone, home } = await rig();
  phone.open('layout-defects');
  const [xml, png] = [join(home, 'dump.xml'), join(home, 'screen.png')];
  writeFileSync(
    xml,
    (await phone.shell('uiautomator dump /sdcard/d.xml >/dev/null; cat /sdcard/d.xml')).stdout,
  );
  writeFileSync(png, (await phone.shell('screencap -p')).stdout);
  const audit = (...flags: string[]) =>
    cli(['audit', '--from', xml, ...flags], { THUMBWRIGHT_HOME: home });

  const [whole, bare, ...misused] = await Promise.all([
    audit('--density', '420', '--screenshot', png, '--json'),
    audit('--rules', 'tap-small,low-contrast'),
    audit('--density', '2.6'),
    audit('--rules', 'UGLY'),
    audit('--screenshot', xml),
  ]);
  expect([whole.code, rulesIn(whole)]).toEqual([1, ALL]);
  expect(bare.code).toBe(0);
  expect(bare.stdout).toMatch(
    /^nothing could be audited\n.*TAP-SMALL.*--density.*\n.*LOW-CONTRAST.*--screenshot/,
  );
  expect(misused.map(({ code }) => code)).toEqual([2, 2, 2]);
});
