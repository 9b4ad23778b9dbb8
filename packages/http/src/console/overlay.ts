import { parseTarget, type Element } from '@thumbwright/core';
import { simpleTargetsOf } from '@thumbwright/device';
import type { PublishedScreen } from '@thumbwright/runtime';
import { matchText } from '@thumbwright/ui-tree';
import type { Overlay } from './protocol.ts';
import { plain } from './text.ts';

const MAX_ELEMENTS = 200;

export function overlayOf({
  time,
  width,
  height,
  elements,
}: PublishedScreen): Omit<Overlay, 'outdated'> {
  const rows = elements.slice(0, MAX_ELEMENTS).map((element) => {
    const { ref, role, label, bounds } = element;
    return { ref, role, label: plain(label), target: targetOf(element, elements), bounds };
  });
  return { time, width, height, elements: rows, leftOut: elements.length - rows.length };
}

/** A target for an element: an id or a label that names it alone, as those outlast the session and a ref does not. */
function targetOf(element: Element, all: Element[]): string {
  const namesItAlone = (name: string): boolean => {
    const target = parseTarget(name);
    const [step] = target.kind === 'element' ? target.path : [];
    if (!step) return false;
    const matches =
      step.kind === 'id'
        ? all.filter(({ id }) => id === step.value || id.endsWith(`/${step.value}`))
        : matchText(all, step.value);
    return matches.length === 1 && matches[0] === element;
  };
  const name = simpleTargetsOf(element).find(namesItAlone);
  if (name === undefined) return element.ref;
  return element.display === 0 ? name : `display=${element.display} >> ${name}`;
}
