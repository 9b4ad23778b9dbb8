import { quote, type Element, type Point } from '@thumbwright/core';
import type { ResolvedPoint } from '../perception.ts';

/** Describes an element without its state, which the action is about to change. */
export function describeElement({ ref, role, label, disabled }: Element): string {
  return [ref, role, label ? quote(label, 60) : [], disabled ? 'disabled' : []].flat().join(' ');
}

export const formatPoint = ({ x, y }: Point): string => `px:${x},${y}`;

export function describePoint({ element, point }: ResolvedPoint): string {
  if (!element) return formatPoint(point);
  const hasOffset = element.point?.x !== point.x || element.point.y !== point.y;
  return hasOffset
    ? `${describeElement(element)} at ${formatPoint(point)}`
    : describeElement(element);
}
