import { expect, test } from 'vitest';
import { serve } from '#harness';

test('a costly XPath is refused, and the server goes on', async () => {
  const { ok, fails } = await serve({ screen: 'controls', backend: 'agent' });
  const nested = `//*${'[count(//*'.repeat(9)}${') > 0]'.repeat(9)}`;
  expect(await fails('BAD_TARGET', 'tap', { target: `xpath=${nested}` })).toContain('limit of 2 s');
  expect(await ok('observe', { find: 'xpath=//*[@text="Allow"]' })).toContain('"Allow"');
});
