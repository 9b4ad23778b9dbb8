import { quote, type Element, type Point } from '@thumbwright/core';
import type { Spot } from '../perception.ts';

/** An element without its state, which the action is about to change. */
export function nameOf({ ref, role, label, disabled }: Element): string {
  return [ref, role, label ? quote(label, 60) : [], disabled ? 'disabled' : []].flat().join(' ');
}

export const pixelsOf = ({ x, y }: Point): string => `px:${x},${y}`;

export function placeName({ element, point }: Pick<Spot, 'element' | 'point'>): string {
  if (!element) return pixelsOf(point);
  const aimed = element.point?.x !== point.x || element.point.y !== point.y;
  return aimed ? `${nameOf(element)} at ${pixelsOf(point)}` : nameOf(element);
}

export const counted = (count: number, thing: string): string =>
  `${count} ${thing}${count === 1 ? '' : 's'}`;
