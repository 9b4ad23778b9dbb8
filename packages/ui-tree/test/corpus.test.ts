import { DOMParser, type Element as Tag } from '@xmldom/xmldom';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import type { Point } from '@thumbwright/core';
import { findElements, parseDump, readTree, renderElements } from '@thumbwright/ui-tree';
import { corpusFile, corpusNames, needs } from '#testing';

const names = corpusNames('screens', '.xml');
const treeOf = (name: string) => readTree(parseDump(corpusFile('screens', name)));

/** The truth comes from another XML parser, and from the attributes alone. */
function visibleTags(name: string): Tag[] {
  const bytes = corpusFile('screens', name);
  const xml = bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8');
  const document = new DOMParser().parseFromString(
    xml.slice(xml.indexOf('<hierarchy'), xml.lastIndexOf('>') + 1),
    'text/xml',
  );
  return [...document.getElementsByTagName('*')].filter((tag) => areaOf(tag) > 0);
}

function boxOf(tag: Tag) {
  const [left = 0, top = 0, right = 0, bottom = 0] = (
    tag.getAttribute('bounds')?.match(/-?\d+/g) ?? []
  ).map(Number);
  return { left, top, right, bottom };
}

function areaOf(tag: Tag): number {
  const { left, top, right, bottom } = boxOf(tag);
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

function isAt(tag: Tag, { x, y }: Point): boolean {
  const { left, top, right, bottom } = boxOf(tag);
  return x >= left && x < right && y >= top && y < bottom;
}

const textsOf = (tag: Tag) =>
  ['text', 'content-desc', 'hint']
    .map((name) => tag.getAttribute(name)?.trim() ?? '')
    .filter(Boolean);

/** The innermost clickable nodes at a point, smallest first. A dump does not say which is on top. */
function hits(tags: Tag[], point: Point): Tag[] {
  const under = tags.filter((tag) => tag.getAttribute('clickable') === 'true' && isAt(tag, point));
  return under
    .filter((tag) => !under.some((other) => other !== tag && tag.contains(other)))
    .sort((a, b) => areaOf(a) - areaOf(b));
}

describe.skipIf(!needs.corpus)('real screens', () => {
  test.each(names)('%s shows every visible text', (name) => {
    const shown = renderElements(treeOf(name).elements).join('\n');
    const missing = visibleTags(name)
      .flatMap(textsOf)
      .filter((text) => !shown.includes(JSON.stringify(text.slice(0, 60)).slice(1, -1)));
    expect(missing).toEqual([]);
  });

  test.each(names)('%s has a point inside each control', (name) => {
    const tags = visibleTags(name);
    for (const { label, bounds, point, tappable } of treeOf(name).elements) {
      if (!tappable) continue;
      const own = tags.filter(
        (tag) => isAt(tag, point!) && JSON.stringify(boxOf(tag)) === JSON.stringify(bounds),
      );
      expect(own, label).not.toEqual([]);
      const [hit] = hits(tags, point!);
      // Sliders, selected tabs and the rows of a ListView take taps without being clickable.
      const isOwn = own.some((tag) => tag.getAttribute('clickable') === 'true')
        ? own.includes(hit!)
        : !hit || own.some((tag) => hit.contains(tag));
      expect(isOwn, `${label} at ${JSON.stringify(point)}`).toBe(true);
    }
  });

  test.each(names)('%s can reach each innermost clickable node', (name) => {
    const tags = visibleTags(name);
    const clickable = tags.filter((tag) => tag.getAttribute('clickable') === 'true');
    const reached = new Set(
      treeOf(name).elements.flatMap(({ point }) => (point ? hits(tags, point) : [])),
    );
    const missed = clickable
      .filter(
        (tag) =>
          !reached.has(tag) && !clickable.some((other) => other !== tag && tag.contains(other)),
      )
      .map(boxOf)
      .filter(({ left, top, right, bottom }) => Math.min(right - left, bottom - top) > 4);
    expect(missed).toEqual([]);
  });

  test.each(names)('%s finds each element by its label', (name) => {
    const tree = treeOf(name);
    for (const { label, parts } of tree.elements) {
      for (const value of label ? [label, ...parts] : []) {
        expect(findElements(tree, { kind: 'text', value }), value).not.toEqual([]);
      }
    }
  });

  test('the 33 screens that mobile-mcp reads fully take under a quarter of its 24,746 tokens', () => {
    const unread =
      /^appium-|-dev-tty|-utf16|^flutter-arabic-|^flutter-tabs-multiline|^tablet-resolver-sheet/;
    const compared = names.filter((name) => !unread.test(name));
    const tokens = compared.map((name) =>
      countTokens(renderElements(treeOf(name).elements).join('\n')),
    );
    expect(compared).toHaveLength(33);
    expect(tokens.reduce((a, b) => a + b)).toBeLessThan(24_746 / 4);
  });

  test('only screens that are drawn and not described are opaque', () => {
    expect(names.filter((name) => treeOf(name).opaque.length > 0)).toEqual([
      'chrome-webview-no-children.xml',
      'compose-landscape-surfaceview.xml',
      'game-opaque-surface-landscape.xml',
      'lockscreen-screen-off-zh.xml',
      'webview-opaque-zh.xml',
    ]);
  });
});
