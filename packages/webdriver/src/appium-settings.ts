// Settings of the UiAutomator2 driver, from the "Settings API" table in its README.
import type { Capabilities } from '@thumbwright/browser';
import { isRecord } from '@thumbwright/core';
import type { WebDriverClient } from './client.ts';

const SETTINGS = [
  // A screen that never rests would make each reading wait the whole time.
  { name: 'waitForIdleTimeout', usual: 10_000, wanted: 1000 },
  // Deeper elements are left out of the page source with no warning.
  { name: 'snapshotMaxDepth', usual: 70, wanted: 200 },
];

/** Changes the settings that neither the capabilities nor the hub have chosen. */
export async function tuneSettings(
  client: WebDriverClient,
  capabilities: Capabilities,
  signal?: AbortSignal,
): Promise<void> {
  if (String(capabilities['appium:automationName']).toLowerCase() !== 'uiautomator2') return;
  const valueIn = (table: unknown, name: string): unknown =>
    isRecord(table) ? table[name] : undefined;
  try {
    const present = await client.get('/appium/settings', signal);
    const changes = SETTINGS.filter(({ name, usual }) => {
      const given =
        capabilities[`appium:settings[${name}]`] ?? valueIn(capabilities['appium:settings'], name);
      return given === undefined && (valueIn(present, name) ?? usual) === usual;
    });
    const settings = Object.fromEntries(changes.map(({ name, wanted }) => [name, wanted]));
    if (changes.length > 0) await client.post('/appium/settings', { settings }, signal);
  } catch (error) {
    // A hub that keeps its settings to itself can still be driven, and the next call reports a lost one.
    if (!signal?.aborted) return;
    await client.close();
    throw error;
  }
}
