import { expect, test } from 'vitest';
import { DEMO, flow } from '../../../test/flows.ts';
import { httpRig } from './http-rig.ts';

const GAME = 'dev.thumbwright.game';

test("on a rig a flow can do only what its token's profiles and the switches allow", async () => {
  const files = {
    'cat.png': 'picture',
    'a.yaml': flow('- launchApp: { clearState: true }'),
    'b.yaml': flow('- setPermissions: { permissions: { all: allow } }'),
    'c.yaml': flow('- addMedia: [cat.png]'),
    'd.yaml': flow('- toggleAirplaneMode'),
    'e.yaml': flow('- setLocation: { latitude: 1, longitude: 2 }'),
    'f.yaml': flow('- startRecording: clip'),
    'g.yaml': flow('- assertTrue: ${MAESTRO_KEY === undefined}'),
  };
  const { connect, send, phone } = await httpRig({
    flags: [
      '--profile',
      'suite,apps,dev,device,files',
      '--test-app',
      DEMO,
      '--allow-app',
      DEMO,
      '--no-points',
    ],
    tokens: [
      { name: 'ann', profiles: ['suite'] },
      { name: 'bob' },
      { name: 'cy', profiles: ['suite', 'dev'] },
    ],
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
  expect(limited).toContain('2 passed, 5 failed');
  expect(limited).toContain('may not read the variable "MAESTRO_KEY"');
  expect(limited.match(/UNKNOWN_TOOL/g)).toHaveLength(5);

  const confined = await run('bob', {
    'a.yaml': flow('- setPermissions: { permissions: { all: allow } }', '', GAME),
    'b.yaml': flow('- killApp', '', GAME),
    'c.yaml': flow('- openLink: demo://details/7\n- scroll\n- swipe: { direction: DOWN }'),
    'd.yaml': flow('- swipe: { start: "50%,50%", end: "50%,10%", optional: true }'),
  });
  expect(confined.match(/\w(?=\.yaml:\d: POLICY_DENIED)/g)).toEqual(['a', 'b', 'd']);
  expect(phone.demo.screen).toBe('details');

  const changes = /^(pm (clear|grant)|am kill|content|cmd (connectivity|location))/;
  const lines = phone.commands.map((argv) => argv.join(' '));
  expect(lines.filter((line) => changes.test(line))).toEqual([`pm clear --user 0 ${DEMO}`]);

  // The dev profile has set_permission but not clear_app. Clearing must not undo what was granted.
  const app = phone.phone.packages.find(DEMO);
  app.permissions = ['android.permission.CAMERA'];
  expect(await run('cy', { 'a.yaml': files['a.yaml'] })).toContain('1 passed');
  expect(app.users[0].granted).toEqual(app.permissions);
});
