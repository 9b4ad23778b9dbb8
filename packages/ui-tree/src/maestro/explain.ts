// Says which part of a selector made it match nothing.
import { counted, quote, type NodeSelector } from '@thumbwright/core';
import { SIDES, type NodeFilter } from './filters.ts';

const RELATIONS = [...Object.keys(SIDES), 'containsChild', 'containsDescendants'];
/** The order in which keys are added until nothing matches. */
const KEYS = [
  'text',
  'id',
  'css',
  'traits',
  'width',
  'height',
  'enabled',
  'checked',
  'focused',
  'selected',
  'childOf',
  ...RELATIONS,
  'index',
] as (keyof NodeSelector)[];

export interface Miss {
  why: string;
  /** The innermost selector that matched nothing, whose text or id may be misspelt. */
  selector: NodeSelector;
}

export function explainMiss(filter: NodeFilter, selector: NodeSelector): Miss {
  const keys = KEYS.filter((key) => selector[key] !== undefined);
  let part: NodeSelector = { tolerance: selector.tolerance };
  let count = 0;
  for (const [at, key] of keys.entries()) {
    const next = { ...part, [key]: selector[key] };
    const left = filter.find(next).length;
    if (left > 0) {
      [part, count] = [next, left];
      continue;
    }
    const value = selector[key];
    const absent = (typeof value === 'object' ? [value].flat() : []).find(
      (inner) => filter.find(inner).length === 0,
    );
    if (absent) {
      const inner = explainMiss(filter, absent);
      return {
        ...inner,
        why: `under ${key}, ${inner.why}`,
      };
    }
    const failed =
      typeof value === 'object'
        ? key
        : `${key}: ${typeof value === 'string' ? quote(value, 60) : value}`;
    if (at === 0)
      return {
        selector,
        why: `no node fits ${failed}`,
      };
    const before = keys.slice(0, at).join(', ');
    return {
      selector,
      why: `${before} gives ${counted(count, 'node')}, and ${failed} leaves none`,
    };
  }
  return { selector, why: 'the screen has no node' };
}
