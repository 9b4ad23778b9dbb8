import {
  areaOf,
  badArgument,
  containsRect,
  intersect,
  quote,
  rectOf,
  ThumbwrightError,
  type Element,
  type Rect,
  type Size,
} from '@thumbwright/core';
import { isReadFailure, withoutCaret } from '@thumbwright/device';
import { cropFrame, diffPicture, frameChange, isBlack } from '@thumbwright/imaging';
import { displayTool, flag, target, type DeviceContext } from '@thumbwright/runtime';
import * as z from 'zod';
import { showDrawing } from '../pictures.ts';
import { regionTarget } from '../shared.ts';
import { baselinePath, checkName, loadBaseline, saveBaseline, type Mask } from './baselines.ts';
import { nameOf } from './report.ts';

const MAX_REGIONS = 10;
const MAX_ELEMENTS = 3;
const LEGEND = 'changes red, masks blue';

export const compareScreenshot = displayTool({
  name: 'compare_screenshot',
  description:
    'Compare the screen with a saved baseline; a mismatch is an error with a diff picture. The first use of a name saves it.',
  effect: 'local',
  args: {
    baseline: z.string().describe('A name'),
    masks: z.array(target).max(20).optional().describe('Elements or regions to ignore'),
    threshold: z
      .number()
      .min(0)
      .lt(1)
      .optional()
      .describe('Share that may differ, 0 to 1; default 0'),
    update: flag.describe('Replace the baseline'),
    crop: target.optional().describe('Compare only this element or region'),
    system_bars: flag.describe('Compare them too'),
  },
  check: ({ baseline }) => checkName(baseline),
  // An export keeps a comparison that passed, as a check.
  traced: (args, { data }) => ({ ...args, matched: data?.result === 'match' }),
  async run(args, context) {
    const { device, settings, signal } = context;
    const { threshold = 0, crop } = args;
    const name = quote(args.baseline);
    const path = baselinePath(settings.baselines, args.baseline);
    const baseline = args.update ? undefined : await loadBaseline(path);
    const shot = await device.screenshot({ crop, display: args.display, signal });
    const { display, region } = shot;
    const frame = cropFrame(shot.frame, region);
    const inFrame = (area: Rect): Rect => shift(area, -region.left, -region.top);

    const masks: Mask[] = [];
    for (const mask of args.masks ?? []) {
      const areas = await device.areasOf(mask, { display: display.id, signal });
      masks.push({ target: mask, areas: areas.map(inFrame) });
    }
    const earlier = baseline?.masks.filter((mask) => args.masks?.includes(mask.target)) ?? [];
    const ignore = [
      ...(args.system_bars ? [] : shot.bars.map(inFrame)),
      ...[...masks, ...earlier].flatMap(({ areas }) => areas),
    ];
    if (covers(ignore, rectOf(frame))) {
      const hint = 'Mask less, or pass system_bars=true for a crop of a bar.';
      throw badArgument('the masks leave nothing to compare', hint);
    }
    const notes = isBlack(shot.frame) ? ['the picture is all black: the display may be off'] : [];

    if (!baseline) {
      await saveBaseline(path, { frame, masks });
      const saved = `saved ${path} (${sizeText(frame)}) as the baseline ${name}`;
      const lines = [`${saved}; nothing was compared`];
      return { lines, notes, display: display.id, data: { result: 'saved', path } };
    }
    if (sizeText(baseline.frame) !== sizeText(frame)) {
      const sizes = `${sizeText(baseline.frame)}, and this ${crop ? 'crop' : 'screen'} is ${sizeText(frame)}`;
      const hint = 'Use the same device, rotation and crop, or pass update=true.';
      throw new ThumbwrightError('BASELINE_SIZE', `the baseline ${name} is ${sizes}`, hint);
    }

    const { share, ...change } = frameChange(baseline.frame, frame, { ignore });
    const regions = change.regions.map((area) => shift(area, region.left, region.top));
    const elements = share > threshold ? await elementsOn(context, display.id) : [];
    const caret = regions.length === 1 && withoutCaret(regions, elements).length === 0;
    const measure = `${percent(share)} of the pixels differ, limit ${percent(threshold)}`;
    const data = { path, changed_share: share, threshold, regions };
    if (share <= threshold || caret) {
      const lines = [`matches the baseline ${name}: ${caret ? 'only the caret differs' : measure}`];
      return { lines, notes, display: display.id, data: { result: 'match', ...data } };
    }

    const diff = diffPicture(baseline.frame, frame, { ignore });
    const drawn = await showDrawing(context, {
      frame: diff,
      display,
      shows: region,
      legend: LEGEND,
    });
    const error = new ThumbwrightError(
      'BASELINE_MISMATCH',
      `the screen is not the baseline ${name}: ${measure}`,
      'Fix the change, mask it, or pass update=true to accept it.',
      { details: regionLines(regions, elements) },
    );
    return {
      ...drawn,
      error,
      notes: [...notes, ...drawn.notes],
      display: display.id,
      data: { result: 'mismatch', ...data, ...drawn.data },
    };
  },
});

/** Whether the masks together cover the area. */
function covers([mask, ...others]: Rect[], area: Rect): boolean {
  if (areaOf(area) === 0) return true;
  if (!mask) return false;
  const hole = intersect(mask, area);
  if (!hole) return covers(others, area);
  const around = [
    { ...area, bottom: hole.top },
    { ...area, top: hole.bottom },
    { ...hole, left: area.left, right: hole.left },
    { ...hole, left: hole.right, right: area.right },
  ];
  return around.every((rest) => covers(others, rest));
}

/** The mismatch stands even when the screen cannot be read. */
async function elementsOn({ device, signal }: DeviceContext, display: number): Promise<Element[]> {
  try {
    return (await device.observe({ display, source: 'tree', signal })).elements;
  } catch (error) {
    if (isReadFailure(error)) return [];
    throw error;
  }
}

/** The largest regions, each with the innermost elements that it touches. */
function regionLines(regions: Rect[], elements: Element[]): string[] {
  const largest = regions.toSorted((a, b) => areaOf(b) - areaOf(a)).slice(0, MAX_REGIONS);
  const lines = regions
    .filter((region) => largest.includes(region))
    .map((region) => {
      const touched = elements.filter(({ bounds }) => intersect(bounds, region));
      const inner = touched.filter(
        ({ bounds }) =>
          !touched.some(
            (other) => areaOf(other.bounds) < areaOf(bounds) && containsRect(bounds, other.bounds),
          ),
      );
      const names = inner.slice(0, MAX_ELEMENTS).map(nameOf);
      if (inner.length > MAX_ELEMENTS) names.push(`${inner.length - MAX_ELEMENTS} more`);
      const place = regionTarget(region);
      return names.length > 0 ? `${place} in ${names.join(', ')}` : place;
    });
  const more = regions.length - lines.length;
  return more > 0 ? [...lines, `… and ${more} smaller regions`] : lines;
}

function shift({ left, top, right, bottom }: Rect, x: number, y: number): Rect {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

const sizeText = ({ width, height }: Size): string => `${width}x${height}`;

/** One changed pixel must not read as 0%. */
const percent = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;
