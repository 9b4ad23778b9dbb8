// A flow's selector as a target of the tools, and as words for messages.
import { resolve } from 'node:path';
import { parseTarget, quote } from '@thumbwright/core';
import { IMAGE, renameImages } from '../step/locators.ts';
import type { Selector } from './selector.ts';
import type { FlowStep } from './types.ts';

/** The selector as a flow would write it, for messages. */
export function nameOf(selector: Selector): string {
  const keys = Object.entries(selector).filter(([, value]) => value !== undefined);
  if (keys.length === 1 && selector.text !== undefined) return quote(selector.text, 200);
  return keys.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ');
}

export const displayOf = ({ display, target }: Selector): number | undefined =>
  display ?? (target === undefined ? undefined : parseTarget(target).display);

/** The target, with its pictures named from a flow's folder. */
export const withImagesIn = (folder: string, target: string): string =>
  renameImages(target, (name) => (IMAGE.test(name) ? resolve(folder, name) : name));

/** The target for a selector. Beside one of our own keys, `index` is left for the caller to apply. */
export async function targetOf(
  selector: Selector,
  { host, command }: FlowStep,
): Promise<{ target: string; display?: number }> {
  const { display, template, drawnText, target, ...node } = selector;
  if (template !== undefined)
    return { target: `image=${await host.locate(resolve(command.folder, template))}`, display };
  if (drawnText !== undefined) return { target: `text=${drawnText}`, display };
  if (target === undefined) return { target: `maestro=${JSON.stringify(node)}`, display };
  return { target: withImagesIn(command.folder, target), display: displayOf(selector) };
}

/** Each search for a description costs money, so only a tool may wait for one. */
export function isPaid({ target }: Selector): boolean {
  const parsed = target === undefined ? undefined : parseTarget(target);
  return parsed?.kind === 'element' && parsed.path.some(({ kind }) => kind === 'describe');
}
