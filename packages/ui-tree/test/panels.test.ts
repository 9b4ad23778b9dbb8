import { describe, expect, test } from 'vitest';
import { containsPoint, intersect, type Rect } from '@thumbwright/core';
import { isPaintedOver, type ElementTree, type Pixels } from '@thumbwright/ui-tree';
import { button, clickable, dump, labelled, node, read, SCREEN, text } from './dumps.ts';

type Box = typeof SCREEN;

const rectOf = ([left, top, right, bottom]: Box): Rect => ({ left, top, right, bottom });

/** A screenshot with lettering in these boxes, and nowhere else. */
const inkAt = (...boxes: Box[]): Pixels => ({
  inkIn(area, ignore) {
    const shows = (box: Box): boolean => {
      const part = intersect(rectOf(box), area);
      return part !== undefined && !ignore.some((mask) => intersect(mask, part));
    };
    return boxes.some(shows) ? 'much' : 'none';
  },
});

const labels = ({ elements }: ElementTree) => elements.map(({ label }) => label).filter(Boolean);

const HEADING: Box = [40, 100, 400, 160];
const ERASE: Box = [40, 700, 960, 820];
const NOTICE: Box = [40, 400, 600, 460];
const BAR: Box = [0, 1800, 1000, 2000];
const BAR_TEXT: Box = [500, 1900, 960, 1960];

describe.each([
  ['with a drawing order', true],
  ['without one', false],
])('%s', (_, ordered) => {
  const order = (place: number) => ({ 'drawing-order': ordered ? place : 0 });
  const layer = (place: number, box: Box, ...nodes: string[]) =>
    node('FrameLayout', box, order(place), ...nodes);
  const see = (pixels: Pixels, ...nodes: string[]) => read(dump(...nodes), { pixels });
  const library = layer(1, SCREEN, text('Library', HEADING), button('Erase', ERASE));
  const notice = layer(2, SCREEN, text('Synced', NOTICE));
  const bar = layer(3, BAR, text('Offline', BAR_TEXT));

  test('the same tree is one screen or two, as the pixels say', () => {
    expect(labels(see(inkAt(NOTICE), library, notice))).toEqual(['Synced']);
    const seeThrough = see(inkAt(NOTICE, HEADING, ERASE), library, notice);
    expect(labels(seeThrough).sort()).toEqual(['Erase', 'Library', 'Synced']);
    expect(labelled(seeThrough, 'Erase').point).toEqual({ x: 500, y: 760 });
  });

  test('a blank screenshot hides nothing', () => {
    expect(labels(see(inkAt(), library, notice))).toHaveLength(3);
  });

  test.each(['android.webkit.WebView', 'android.view.SurfaceView', 'ImageView', 'TextView'])(
    'a lone %s can be a screen, a background or a watermark',
    (name) => {
      const whole = node(name, SCREEN, { ...order(2), text: name === 'TextView' ? 'Draft' : '' });
      expect(labels(see(inkAt(NOTICE), library, whole))).not.toContain('Erase');
      for (const pixels of [inkAt(NOTICE, HEADING, ERASE), inkAt(ERASE), inkAt(), undefined]) {
        expect(labelled(read(dump(library, whole), { pixels }), 'Erase').point).toBeDefined();
      }
    },
  );

  test('a watermark hides nothing where there is no screenshot', () => {
    const watermark = layer(2, SCREEN, text('Draft', SCREEN));
    expect(labels(read(dump(library, watermark)))).toContain('Erase');
  });

  test('a screen whose controls have only descriptions is hidden too', () => {
    const described = (words: string, box: Box) =>
      node('View', box, { 'content-desc': words, ...clickable });
    const earlier = layer(1, SCREEN, described('Library', HEADING), described('Erase', ERASE));
    expect(labels(see(inkAt(NOTICE), earlier, notice))).toEqual(['Synced']);
    expect(labels(see(inkAt(NOTICE, HEADING, ERASE), earlier, notice))).toHaveLength(3);
  });

  test('views that lie loose beside the later screen are hidden one by one', () => {
    const loose = [text('Library', HEADING, order(1)), button('Erase', ERASE, order(1))];
    expect(labels(see(inkAt(NOTICE), notice, ...loose))).toEqual(['Synced']);
  });

  test('a plain swatch and an invisible touch area are not taken for hidden controls', () => {
    const box: Box = [100, 1000, 200, 1100];
    const control = (place: number) =>
      node('View', box, { 'content-desc': 'Teal', ...clickable, ...order(place) });
    const outline: Box = [200, 1000, 202, 1100];
    const swatch = see(inkAt(NOTICE, outline), layer(1, SCREEN, control(1)), notice);
    expect(labels(swatch)).toContain('Teal');
    expect(labels(see(inkAt(NOTICE), notice, control(3)))).toContain('Teal');
  });

  test('a text that is clipped to a sliver is not taken for a hidden one', () => {
    const clipped = layer(1, SCREEN, text('Next entry', [40, 1998, 600, 2000]));
    expect(labels(see(inkAt(NOTICE), clipped, notice))).toContain('Next entry');
  });

  test('a card whose middle is under a bar is touched above it', () => {
    const title: Box = [60, 1720, 400, 1780];
    const card = node('FrameLayout', [40, 1700, 960, 2000], clickable, text('Offer', title));
    const { point } = labelled(see(inkAt(title, BAR_TEXT), layer(1, SCREEN, card), bar), 'Offer');
    expect(point).toEqual({ x: 500, y: 1750 });
  });

  test('an icon button that a bar has painted over is covered', () => {
    const more = { 'content-desc': 'Compose', ...clickable, ...order(1) };
    const box: Box = [100, 1840, 220, 1960];
    const pointIn = (pixels: Pixels) =>
      labelled(see(pixels, bar, node('ImageButton', box, more)), 'Compose').point;
    expect(pointIn(inkAt(BAR_TEXT))).toBeUndefined();
    expect(pointIn(inkAt(BAR_TEXT, box))).toEqual({ x: 160, y: 1900 });
  });

  test('a row that shows only in the margins of a snackbar is covered', () => {
    const row = node('FrameLayout', BAR, clickable, text('Row', [60, 1820, 400, 1880]));
    const snackbar = layer(2, [24, 1800, 976, 2000], text('Saved', BAR_TEXT));
    const covered = labelled(see(inkAt(BAR_TEXT), layer(1, SCREEN, row), snackbar), 'Row');
    expect(covered).toMatchObject({ coveredBy: 'element', outOfSight: true });
  });

  test('a point of a control is painted over only where the bar is', () => {
    const under = text('Row', [60, 1820, 400, 1880]);
    const row = node('FrameLayout', [0, 1600, 1000, 2000], clickable, under);
    const tree = see(inkAt(BAR_TEXT), layer(1, SCREEN, row), bar);
    const at = (y: number) => isPaintedOver(tree, labelled(tree, 'Row'), { x: 500, y });
    expect([at(1799), at(1800)]).toEqual([false, true]);
  });

  test('a list is swiped beside a side sheet, but across an index of letters', () => {
    const list = (id: string, box: Box, place: number, ...nodes: string[]) =>
      node('ListView', box, { 'resource-id': id, scrollable: true, ...order(place) }, ...nodes);
    const reaches = (left: number): boolean => {
      const behind = list('behind', SCREEN, 1, text('Library', HEADING));
      const tree = see(inkAt(HEADING), behind, list('front', [left, 0, 1000, 2000], 2));
      const { swipeArea } = tree.elements.find(({ id }) => id === 'behind')!;
      return containsPoint(swipeArea!, { x: 950, y: 1000 });
    };
    expect([reaches(550), reaches(880)]).toEqual([false, true]);
  });
});
