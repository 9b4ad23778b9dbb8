// What a reply leaves out because another line of it says so.
import { expect, test } from 'vitest';
import { serve } from '#harness';

test('a step of a batch has its verdict and no settling time', async () => {
  const { ok } = await serve({ screen: 'controls' });
  const steps = [{ tool: 'tap', target: 'Airplane mode' }];
  expect(await ok('batch', { steps, reply: 'none' })).toMatch(/^1\. tapped .*: changed$/m);
  expect(await ok('tap', { target: 'Airplane mode' })).toMatch(/: changed, settled in \d+ ms\n/);
});

test('a field that has only lost the focus to another gets no line', async () => {
  const { ok } = await serve({ screen: 'sign-in' });
  await ok('type_text', { target: 'Email', text: 'ada' });
  const moved = await ok('tap', { target: 'Password' });
  expect(moved).toMatch(/^~ e\d+ field "Password" password focused$/m);
  expect(moved).not.toContain('"Email"');

  const steps = [
    { tool: 'type_text', text: 'secret' },
    { tool: 'tap', target: 'Email' },
  ];
  const typed = await ok('batch', { steps });
  expect(typed).toMatch(/^~ e\d+ field "Password" = "•+" password$/m);
  expect(typed).toMatch(/^~ e\d+ field "Email" = "ada" focused$/m);
});
