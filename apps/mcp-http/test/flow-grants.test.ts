import { expect, test } from 'vitest';
import { DEMO, flow } from '../../../test/flows.ts';
import { httpRig } from './http-rig.ts';

const GAME = 'dev.thumbwright.game';

test("on a rig a flow can do only what its token's profiles and --allow-app allow", async () => {
  const files = {
    'cat.png': 'picture',
    'a.yaml': flow('- launchApp: { clearState: true }'),
    'b.yaml': flow('- setPermissions: { permissions: { all: allow } }'),
    'c.yaml': flow('- addMedia: [cat.png]'),
    'd.yaml': flow('- toggleAirplaneMode'),
    'e.yaml': flow('- setLocation: { latitude: 1, longitude: 2 }'),
  };
  const { connect, send, phone } = await httpRig({
    flags: ['--profile', 'suite,apps,device,files', '--test-app', DEMO, '--allow-app', DEMO],
    tokens: [{ name: 'ann', profiles: ['suite'] }, { name: 'bob' }],
  });
  async function run(as, given) {
    const { ok, call } = await connect({ as });
    const base = new URL(/http\S+\/(?=files\/)/.exec(await ok('start_session'))[0]).pathname;
    for (const [name, body] of Object.entries(given)) {
      await send('PUT', `${base}files/flows/${name}`, { as, body });
    }
    const { text } = await call('run_suite', { path: 'flows', screenshots: 'none' });
    await ok('end_session');
    return text;
  }

  const limited = await run('ann', files);
  expect(limited).toContain('1 passed, 4 failed');
  expect(limited.match(/UNKNOWN_TOOL/g)).toHaveLength(4);

  const confined = await run('bob', {
    'a.yaml': flow('- setPermissions: { permissions: { all: allow } }', '', GAME),
    'b.yaml': flow('- killApp', '', GAME),
    'c.yaml': flow('- openLink: demo://details/7'),
  });
  expect(confined.match(/POLICY_DENIED/g)).toHaveLength(2);
  expect(phone.demo.screen).toBe('details');

  const changes = /^(pm (clear|grant)|am kill|content|cmd (connectivity|location))/;
  const lines = phone.commands.map((argv) => argv.join(' '));
  expect(lines.filter((line) => changes.test(line))).toEqual([`pm clear --user 0 ${DEMO}`]);
});
