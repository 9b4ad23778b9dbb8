import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';

async function start(screen) {
  const root = scratch();
  const served = await serve({ screen, flags: ['--profile', 'suite,game', '--host-root', root] });
  return { ...served, root };
}

const touchesOf = ({ events }) => events.filter(({ type }) => type === 'touch');

test('native controls are exported by selectors that pick the same ones again', async () => {
  const { ok, fails, phone, root } = await start('home');
  const stateOf = ({ demo }) =>
    structuredClone([demo.volume, demo.code, demo.airplaneMode, demo.pressed]);
  await ok('batch', {
    steps: [
      { tool: 'tap', target: 'Identical rows' },
      { tool: 'tap', target: 'Delete', nth: 2 },
      { tool: 'tap', target: 'Alpha >> Remove' },
      { tool: 'tap', target: 'Gamma >> Remove' },
      { tool: 'tap', target: 'Beta >> Remove' },
      { tool: 'press_key', key: 'BACK' },
      { tool: 'swipe', direction: 'down' },
      { tool: 'tap', target: 'Controls', expect: 'contains=plane' },
      { tool: 'tap', target: '#volume@70%,50%' },
      { tool: 'tap', target: 'Airplane mode' },
      { tool: 'wait_for', target: '#airplane', state: 'checked' },
      { tool: 'wait_for', target: 'Locked', state: 'disabled' },
      { tool: 'wait_for', target: 'Airplane mode', state: 'checked' },
      { tool: 'wait_for', target: 'No signal', state: 'gone' },
      { tool: 'type_text', target: 'Code', text: '007' },
      { tool: 'type_text', target: 'Code', text: '${a}' },
    ],
  });
  expect(await ok('export_suite', { path: 'flows/controls.yml' })).toMatch(
    /\nit is plain Maestro\n.*index picks the element in 1 step/s,
  );
  const written = readFileSync(join(root, 'flows/controls.yml'), 'utf8');
  await expect(written).toMatchFileSnapshot('exported/controls.yaml');
  expect(await fails('BAD_ARGUMENT', 'export_suite', { path: 'flows/controls.yml' })).toContain(
    'replace',
  );

  const recorded = stateOf(phone);
  await phone.shell('pm clear dev.thumbwright.demo');
  phone.open('home');
  expect(stateOf(phone)).not.toEqual(recorded);
  await ok('run_suite', { path: 'flows/controls.yml', screenshots: 'none' });
  expect(stateOf(phone)).toEqual(recorded);
});

test('a side is exported as it was written, and a secret that is not set is named', async () => {
  const { ok, fails, root } = await start('sign-in');
  await ok('type_text', { target: 'below=Email', text: 'hunter22' });
  await ok('export_suite', { path: 'flow.yaml' });
  const written = readFileSync(join(root, 'flow.yaml'), 'utf8');
  expect(written).toContain('below: Email');
  expect(written).not.toContain('childOf');
  expect(
    await fails('SUITE_FAILED', 'run_suite', { path: 'flow.yaml', screenshots: 'none' }),
  ).toContain('Set it with -e MAESTRO_PASSWORD=…');
});

test('our commands send their input, and a tool call is checked before any does', async () => {
  const { ok, fails, phone, root } = await start('reorder');
  const run = (commands) => {
    writeFileSync(join(root, 'flow.yaml'), `appId: dev.thumbwright.demo\n---\n${commands}`);
    return { path: 'flow.yaml', screenshots: 'none' };
  };
  const faulty = run(`- tapOn: First
- callTool: run_suite
- callTool: { tool: wait_for, args: { timeot_ms: 1 } }
- gamepad: { hold: 100 }`);
  expect(await fails('BAD_SUITE', 'run_suite', faulty)).toMatch(
    /:4: .*\n.*:5: .*timeout_ms.*\n.*:6: /,
  );
  expect(touchesOf(phone)).toEqual([]);

  await ok(
    'run_suite',
    run(`- drag: { from: First, to: Third, hold: 600, duration: 200 }
- touchDown: { text: Fifth, finger: 2 }
- touchMove: { point: "50%,90%", finger: 2, duration: 50 }
- touchCancel: { finger: 2 }
- pinch: { scale: 2, point: "50%,80%", duration: 50 }
- rotate: { degrees: 90, point: "50%,80%", duration: 50 }
- tracePaths: { paths: [["20%,80%", "20%,70%"], ["50%,80%"], ["80%,80%", "80%,70%"]], duration: 50 }
- sendKey: { key: SHIFT_LEFT, action: down }
- gamepad: A
- callTool: { tool: wait_for, args: { target: Second, timeout_ms: "\${2 * 500}" } }`),
  );
  expect(phone.demo.order).toEqual(['Second', 'Third', 'First', 'Fourth', 'Fifth']);
  const count = (wanted) => touchesOf(phone).filter(({ action }) => action === wanted).length;
  expect([count('down'), count('up'), count('cancel')]).toEqual([9, 8, 1]);
  const keys = phone.events.flatMap(({ type, key, action }) =>
    type === 'key' ? `${key} ${action}` : [],
  );
  expect(keys).toEqual(['SHIFT_LEFT down', 'BUTTON_A down', 'BUTTON_A up', 'SHIFT_LEFT up']);
});
