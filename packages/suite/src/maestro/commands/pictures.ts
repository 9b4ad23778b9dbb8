import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { quote, ThumbwrightError, writeFileAtomic } from '@thumbwright/core';
import * as z from 'zod';
import type { PictureArea } from '../../device.ts';
import type { HostAccess } from '../../host.ts';
import { withWritable } from '../../report/files.ts';
import { decimal, milliseconds, text, whole } from '../fields.ts';
import { findElement } from '../look-up.ts';
import { templatesOf } from '../own-keys.ts';
import { outputName, saveFile } from '../saved-files.ts';
import { selector, type Selector } from '../selector.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

/** Maestro's defaults. */
const THRESHOLD_PERCENT = 95;
const ANIMATION_MS = 15_000;
const IMAGE = /\.(png|jpe?g|gif|bmp|tiff|wbmp|hei[cf])$/i;

const PICTURE_KEYS = { cropOn: selector.optional(), display: whole.optional() };

async function areaOf(
  { cropOn, display = cropOn?.display }: { cropOn?: Selector; display?: number },
  step: FlowStep,
): Promise<PictureArea> {
  if (!cropOn) return { display };
  return { display, bounds: (await findElement({ ...cropOn, display }, step)).bounds };
}

export const referenceName = (path: string): string => (IMAGE.test(path) ? path : `${path}.png`);

/** Maestro looks for a reference image beside the flow, and then in the working folder. */
export async function findReference(
  name: string,
  folder: string,
  host: HostAccess,
): Promise<string | undefined> {
  const beside = await host.locate(resolve(folder, name));
  if (existsSync(beside)) return beside;
  const inWorkingFolder = await host.locate(name).catch(() => undefined);
  return inWorkingFolder && existsSync(inWorkingFolder) ? inWorkingFolder : undefined;
}

export const missingReference = (name: string): ThumbwrightError =>
  new ThumbwrightError(
    'BAD_SUITE',
    `there is no reference image ${quote(name, 200)} beside the flow`,
    'Record it with --update-baselines (update_baselines in run_suite).',
  );

const takeScreenshot = defineCommand({
  name: 'takeScreenshot',
  args: z.strictObject({ path: outputName, ...PICTURE_KEYS }),
  shorthand: 'path',
  files: ({ cropOn }) => templatesOf(cropOn),
  async run(args, step) {
    const picture = await step.device.takePicture(await areaOf(args, step));
    step.note(`saved ${await saveFile(step, `${args.path}.png`, picture)}`);
  },
});

const assertScreenshot = defineCommand({
  name: 'assertScreenshot',
  args: z.strictObject({
    path: text,
    ...PICTURE_KEYS,
    thresholdPercentage: decimal.pipe(z.number().gt(0).max(100)).default(THRESHOLD_PERCENT),
  }),
  shorthand: 'path',
  files: ({ cropOn }) => templatesOf(cropOn),
  async run(args, step) {
    const { device, host, command, state, newBaselines } = step;
    const name = referenceName(args.path);
    const area = await areaOf(args, step);
    const taken = state.savedFiles.get(resolve(step.outputFolder, name));
    const stored = await findReference(name, command.folder, host);
    const baseline = stored ?? (await host.locate(resolve(command.folder, name)));
    // A baseline is recorded at its first use, and its later uses are compared with that.
    if (newBaselines && !taken && !newBaselines.has(baseline)) {
      newBaselines.add(baseline);
      const picture = await device.takePicture(area);
      await withWritable(baseline, host, (real) => writeFileAtomic(real, picture));
      return step.note('saved as the baseline, and so not compared');
    }
    const reference = stored ?? taken;
    if (reference === undefined) throw missingReference(name);

    const comparison = await device.comparePicture(await readFile(reference), area);
    const percent = comparison.share * 100;
    // Rounding down keeps a miss from reading as the threshold itself.
    const measure = `${Math.floor(percent * 1000) / 1000}% of the pixels are alike`;
    if (comparison.secretsLeftOut) step.note('what shows a secret was not compared');
    if (percent >= args.thresholdPercentage) return step.note(measure);
    const diff = `${basename(name, extname(name))}_diff.png`;
    const saved = await saveFile(step, diff, await comparison.drawDifference());
    throw new ThumbwrightError(
      'EXPECT_FAILED',
      `the screen is not ${quote(name, 200)}: ${measure}, and ${args.thresholdPercentage}% have to be`,
      `${saved} marks what differs. --update-baselines accepts the change.`,
    );
  },
});

const waitForAnimationToEnd = defineCommand({
  name: 'waitForAnimationToEnd',
  args: z.strictObject({ timeout: milliseconds.default(ANIMATION_MS), display: whole.optional() }),
  async run({ timeout, display }, step) {
    // Flows also use it as a pause, so a screen that keeps moving is no failure.
    if (!(await step.device.waitUntilStill(timeout, display)))
      step.note(`the screen had not come to rest after ${timeout} ms`);
    step.state.lastInteraction = performance.now();
  },
});

export const PICTURES: CommandType[] = [takeScreenshot, assertScreenshot, waitForAnimationToEnd];
