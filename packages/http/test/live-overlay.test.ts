import { PublishedElements } from '@thumbwright/runtime';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '#harness';
import { LiveOverlay } from '../src/console/live-overlay.ts';

const display = { id: 0, width: 200, height: 300 };
const elements = [0, 1, 2].map((row) => ({
  ref: `e${row}`,
  role: 'text',
  label: '',
  parts: [],
  id: '',
  display: 0,
  bounds: { left: 0, top: row * 100, right: 200, bottom: row * 100 + 90 },
}));

/** A grey frame, with a black bar of the given width in each row. */
function frameOf(bars, grey = 200) {
  const data = new Uint8Array(200 * 300 * 4).fill(grey);
  for (const [row, width] of bars.entries()) {
    for (let y = row * 100 + 20; y < row * 100 + 60; y++) {
      data.fill(0, (y * 200 + 22) * 4, (y * 200 + 22 + width) * 4);
    }
  }
  return { width: 200, height: 300, data };
}

/** Publishes a reading, and gives a function that shows a picture and lists the outdated refs. */
async function afterReading({ acted = false } = {}) {
  const published = new PublishedElements(scratch());
  await published.want();
  published.add('phone', display, elements);
  if (acted) published.markAction('phone');
  const poll = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });
  await poll(async () => (await published.lastAction('phone')) > 0).toBe(acted);
  const live = new LiveOverlay(published, { device: 'phone', display: 0 });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  let told;
  live.follow((overlay) => (told = overlay), stop.signal).catch(() => undefined);
  live.see(frameOf([]), Date.now());
  await poll(() => told).toBeDefined();
  return (frame) => {
    live.see(frame, Date.now());
    return told.outdated;
  };
}

test('an element is outdated while its part of the picture differs', async () => {
  const outdatedIn = await afterReading();
  expect(outdatedIn(frameOf([0, 40]))).toEqual(['e1']);
  expect(outdatedIn(frameOf([40, 40]))).toEqual(['e0', 'e1', 'e2']);
  expect(outdatedIn({ ...frameOf([]), width: 300, height: 200 })).toHaveLength(3);
  expect(outdatedIn(frameOf([]))).toEqual([]);
});

test('a text cursor and the flicker of video outdate nothing', async () => {
  const outdatedIn = await afterReading();
  expect(outdatedIn(frameOf([5], 205))).toEqual([]);
});

test('a reading with an action before its first picture is never drawn', async () => {
  const outdatedIn = await afterReading({ acted: true });
  expect(outdatedIn(frameOf([]))).toHaveLength(3);
});
