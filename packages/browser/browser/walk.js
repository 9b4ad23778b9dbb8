// Turns what is on show into a tree of nodes.
import { describe, isControl, kindOf, drawnLabelOf } from './describe.js';
import {
  childrenOf,
  cornerOf,
  frameOf,
  is,
  isElement,
  keyOf,
  overlap,
  scrolls,
  collapseSpace,
} from './dom.js';
import { reachablePart } from './reach.js';
/** @import { Box, PageNode } from '../src/reading.ts' */

/**
 * @typedef {object} WalkContext
 * @property {{ x: number, y: number }} origin Of the frame, in the top window.
 * @property {Box | undefined} frame What a fixed element is clipped to.
 * @property {Box | undefined} positioned What an absolute one is clipped to.
 * @property {Box | undefined} clip
 * @property {{ left: number }} budget How many more nodes may be given.
 * @property {boolean} [textTaken] Its words are already in a sentence or in a control's name.
 * @property {boolean} [inControl]
 * @property {boolean} [pointer] The cursor is a hand, which children inherit.
 */

const MAX_TEXT = 20_000;

/** @param {Box} rect @param {WalkContext} place @returns {Box} */
const moved = ({ left, top, right, bottom }, { origin: { x, y } }) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

/** The middle of a link that wraps may lie outside it, so its widest line stands for it. @param {Element} element */
const widestLine = (element) => [...element.getClientRects()].sort((a, b) => b.width - a.width)[0];

/** @param {Element} element @param {WalkContext} outer @returns {PageNode[]} */
export function walk(element, outer) {
  const style = getComputedStyle(element);
  if (style.display === 'none' || outer.budget.left <= 0 || drawnLabelOf(element)) return [];
  const labelled = is(element, 'label') ? element.control : null;
  const source = labelled && drawnLabelOf(labelled) === element ? labelled : element;
  const frame = frameOf(element)?.documentElement;
  let kind = frame ? 'box' : kindOf(source);
  // A transparent control is often laid over a drawing of one.
  if (style.opacity === '0' && !element.matches('input, select')) return [];

  const isRoot = element === element.ownerDocument.documentElement;
  const { position } = style;
  const clip =
    position === 'fixed' ? outer.frame : position === 'absolute' ? outer.positioned : outer.clip;
  const line = style.display === 'inline' && kind === 'button' ? widestLine(element) : undefined;
  const box = isRoot ? clip : overlap(moved(line ?? element.getBoundingClientRect(), outer), clip);
  if (kind === 'box' && (scrolls(element, 'y') || scrolls(element, 'x'))) kind = 'scroller';
  const pointer = style.cursor === 'pointer';
  const listens =
    (pointer && !outer.pointer) || Boolean(/** @type {HTMLElement} */ (element).onclick);
  const clickable = isControl(kind) || (listens && !labelled && !isRoot && !outer.inControl);
  const shown = box && style.visibility === 'visible';
  const own = shown && (clickable || !/box|scroller/.test(kind)) ? describe(source, kind) : {};

  const clips =
    style.overflow !== 'visible' && !/inline$|contents/.test(style.display) && !is(element, 'body');
  const inside = clips ? box : clip;
  const named = element.matches('[id], [data-testid]') && !outer.inControl;
  /** @type {WalkContext} */
  const place = {
    ...outer,
    clip: inside,
    positioned: position === 'static' && style.transform === 'none' ? outer.positioned : inside,
    textTaken: labelled
      ? labelled.getClientRects().length > 0 || source !== element
      : outer.textTaken && !clickable && !named,
    inControl: outer.inControl || (clickable && kind !== 'box'),
    pointer,
  };
  const isLeaf =
    own.text !== undefined || kind === 'surface' || element.matches('input, textarea, img');
  const content = frame
    ? {
        children: walk(frame, {
          ...place,
          origin: originOf(element, outer),
          frame: box,
          positioned: box,
          clip: box,
        }),
      }
    : isLeaf
      ? { children: [] }
      : contentOf(
          element,
          place,
          style.visibility === 'visible',
          kind !== 'scroller' && !is(element, 'body') && style.display !== 'contents',
        );
  // A wrapper with no box of its own may hold things that have one.
  if (!shown || (outer.textTaken && place.textTaken && kind === 'box' && !labelled))
    return content.children;

  outer.budget.left--;
  const id = source.id || source.getAttribute('data-testid') || undefined;
  const text = (own.text ?? content.text)?.slice(0, MAX_TEXT);
  /** @type {PageNode} */
  const node = {
    ...own,
    kind,
    key: keyOf(source),
    id,
    box,
    clickable,
    text,
    children: content.children,
  };
  const tested = clickable || ((text || own.name) && !outer.inControl);
  return [tested && style.pointerEvents !== 'none' ? clipToReachable(node, element) : node];
}

/** @param {PageNode} node @param {Element} element @returns {PageNode} */
function clipToReachable(node, element) {
  const part = reachablePart(element, node.box, node.clickable ?? false);
  return part ? { ...node, box: part } : { ...node, covered: true };
}

/** @param {Element} frame @param {WalkContext} place */
function originOf(frame, { origin }) {
  const { x, y } = cornerOf(frame);
  return { x: origin.x + x, y: origin.y + y };
}

/** What a node adds to the sentence around it. Undefined if it ends it. @param {Node} node @returns {string | undefined} */
function inlineText(node) {
  if (!isElement(node))
    return node.nodeType === 3 ? (node.textContent ?? '').replace(/\s+/g, ' ') : '';
  if (node.localName === 'br') return '\n';
  const { display, visibility } = getComputedStyle(node);
  if (display === 'none' || visibility !== 'visible') return '';
  if (
    display !== 'inline' ||
    is(node, 'label') ||
    node.matches('svg, canvas, video, iframe, object')
  )
    return undefined;
  const parts = childrenOf(node).map(inlineText);
  return parts.includes(undefined) ? undefined : parts.join('');
}

/**
 * Words and the inline elements among them are one sentence, as a person reads them.
 * @param {Element} element @param {WalkContext} place @param {boolean} visible @param {boolean} mayHoldText
 * @returns {{ text?: string, children: PageNode[] }}
 */
function contentOf(element, place, visible, mayHoldText) {
  const nodes = childrenOf(element);
  /** @param {Node[]} some @param {WalkContext} where */
  const walkAll = (some, where) => some.filter(isElement).flatMap((child) => walk(child, where));
  /** @param {Node} node */
  const isWords = (node) => node.nodeType === 3 && collapseSpace(node.textContent) !== '';
  if (place.textTaken || !visible || !nodes.some(isWords))
    return { children: walkAll(nodes, place) };

  /** @type {{ nodes: Node[], text?: string }[]} */
  const runs = [];
  for (const node of nodes) {
    const text = inlineText(node);
    const last = runs.at(-1);
    if (text === undefined || last?.text === undefined) runs.push({ nodes: [node], text });
    else {
      last.nodes.push(node);
      last.text += text;
    }
  }
  /** @type {PageNode[]} */
  const children = [];
  for (const run of runs) {
    if (!run.nodes.some(isWords)) {
      children.push(...walkAll(run.nodes, place));
      continue;
    }
    const text = (run.text ?? '')
      .split('\n')
      .map(collapseSpace)
      .join('\n')
      .trim()
      .slice(0, MAX_TEXT);
    const inner = walkAll(run.nodes, { ...place, textTaken: true });
    if (runs.length === 1 && mayHoldText) return { text, children: inner };
    const range = element.ownerDocument.createRange();
    range.setStartBefore(run.nodes[0] ?? element);
    range.setEndAfter(run.nodes.at(-1) ?? element);
    const box = overlap(moved(range.getBoundingClientRect(), place), place.clip);
    if (box) children.push(clipToReachable({ kind: 'box', box, text, children: inner }, element));
  }
  return { children };
}
