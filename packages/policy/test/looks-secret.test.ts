import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { looksSecret, maskExtra } from '../src/looks-secret.ts';

test.for([
  ['password', 'x'],
  ['com.example.EXTRA_API_KEY', 'abc'],
  ['refreshToken', 'abc'],
  ['pin:int', '1234'],
  ['passwordhash', 'abc'],
  ['ACCESSKEY', 'abc'],
  ['id', 'sk_test_4eC39HqLyjWDarjtT1zdp7dc'],
  ['server', 'https://ann:letmein@example.com'],
  ['link', 'https://example.com/?access_token=abc'],
  ['account', '{"name":"Ann","password":"abc"}'],
  ['', "INSERT INTO users (name, pwd) VALUES ('Ann', 'abc')"],
])('%s=%s looks secret', ([name, value]) => expect(looksSecret(name, value)).toBe(true));

test.for([
  ['onboarded', 'true'],
  ['has_token', 'true'],
  ['author', 'Ann'],
  ['shipping', 'express'],
  ['sort_key', 'name'],
  ['session_count', '3'],
  ['screen', 'onboarding_welcome_screen_2'],
  ['title', 'Forgot your password?'],
  ['', "INSERT INTO notes (title) VALUES ('Milk')"],
])('%s=%s does not', ([name, value]) => expect(looksSecret(name, value)).toBe(false));

test('nothing of a password is left in its extra', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ minLength: 6, unit: 'binary' }), async (value) => {
      expect(maskExtra(`password=${value}`)).toBe('password=***');
    }),
  );
});
