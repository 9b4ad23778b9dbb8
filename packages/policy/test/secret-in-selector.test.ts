import { quote } from '@thumbwright/core';
import { Secrets } from '@thumbwright/policy';
import { expect, test } from 'vitest';

test('a secret is masked in a quoted target that holds it as JSON', () => {
  const text = 'pa"ss\\word';
  const secrets = new Secrets();
  secrets.add(text);
  const target = `maestro=${JSON.stringify({ text })}`;
  expect(secrets.mask(target)).toBe('maestro={"text":"***"}');
  expect(secrets.mask(quote(target))).toBe(quote('maestro={"text":"***"}'));
});
