import { Device } from '@thumbwright/device';
import { expect, test } from 'vitest';
import { FakeDriver, text, view } from './fake-driver.ts';

test('a tap on a text that lies on a field names the field that takes it', async () => {
  const driver = new FakeDriver();
  driver.show([
    view('EditText', [0, 0, 1000, 600], 'text="Notes" clickable="true" focusable="true"'),
    text('12 words', [700, 400, 950, 500]),
    text('Draft', [0, 700, 400, 800]),
  ]);
  const device = new Device(driver);
  expect((await device.tap('12 words')).notes).toEqual([
    expect.stringMatching(/^e\d+ takes no touches, so this one goes to e\d+ field/),
  ]);
  expect((await device.tap('Draft')).notes).toEqual([]);
});
