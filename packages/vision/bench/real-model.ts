// Puts a few questions to the provider that the environment names. A paid one will bill them.
// After a build: pnpm exec node packages/vision/bench/real-model.ts
import { asError, formatError } from '@thumbwright/core';
import { visionFromEnv, type VisionImage } from '@thumbwright/vision';
import sharp from 'sharp';

const SIZE = { width: 360, height: 640 };
const SCREENS = [
  { label: 'PLAY', colour: 'red', top: 120 },
  { label: 'RETRY', colour: 'green', top: 280 },
  { label: 'QUIT', colour: 'blue', top: 460 },
];

// Far above the default, so that a slow machine shows its times instead of timing out.
const vision = visionFromEnv(process.env, { timeoutMs: 180_000 });
if (!vision) throw new Error('Set VISION_PROVIDER and its variables: see docs/vision.md.');

async function draw({ label, colour, top }: (typeof SCREENS)[number]): Promise<VisionImage> {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE.width}" height="${SIZE.height}">
    <rect width="100%" height="100%" fill="white"/>
    <rect x="60" y="${top}" width="240" height="90" rx="16" fill="${colour}"/>
    <text x="180" y="${top + 62}" font-family="sans-serif" font-size="48" fill="white"
      text-anchor="middle">${label}</text>
  </svg>`;
  return { ...SIZE, mimeType: 'image/png', data: await sharp(Buffer.from(svg)).png().toBuffer() };
}

async function show(expected: string, work: () => Promise<object>): Promise<void> {
  const started = performance.now();
  const result = await work().then(JSON.stringify, (error) => formatError(asError(error)));
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  process.stdout.write(`${seconds} s, expected ${expected}: ${result}\n`);
}

const estimate = vision.estimateUsd(SIZE, 'What word is on the button?') ?? 'unknown';
process.stdout.write(`${vision.name} ${vision.model ?? ''}, dollars a call at most: ${estimate}\n`);
for (const screen of SCREENS) {
  const image = await draw(screen);
  await show(screen.label, () => vision.ask(image, 'What word is on the button?'));
  await show(screen.colour, () => vision.ask(image, 'What colour is the button?'));
  await show(`60,${screen.top}..300,${screen.top + 90}`, () => vision.locate(image, 'the button'));
}
