import { expect, test } from 'vitest';
import { serve } from '#harness';

test.each(['adb', 'agent'])('a counter at zero is read from a canvas on %s', async (backend) => {
  const { ok, call } = await serve({ screen: 'game', backend });
  expect(await ok('tap', { target: 'Arena', expect: 'Shots: 0' })).toContain('"Angle: 0"');
  const gone = await call('wait_for', { target: 'Shots: 0', state: 'gone', timeout_ms: 0 });
  expect(gone.isError, gone.text).toBe(true);
});
