import type { NodeSelector } from './node-selector.ts';

/**
 * A selector of Maestro's whose texts are as the screen shows them. A trace holds these, since a
 * secret would no longer be recognised and masked once it was part of a regular expression.
 */
export interface PlainSelector extends Pick<
  NodeSelector,
  'text' | 'id' | 'index' | 'enabled' | 'checked' | 'focused' | 'selected'
> {
  /** In place of `text`: a part of it. */
  contains?: string;
  below?: PlainSelector;
  childOf?: PlainSelector;
  containsChild?: PlainSelector;
}

/** Maestro also compares a text with its newlines read as spaces. */
const patternOf = (text: string): string =>
  text.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&').replaceAll('\n', ' ');

/** The selector with each text as a regular expression that matches just that text. */
export function toNodeSelector({ contains, ...plain }: PlainSelector): NodeSelector {
  const entries = Object.entries(plain).map(([key, value]) => {
    if (typeof value === 'string') return [key, patternOf(value)];
    return [key, typeof value === 'object' ? toNodeSelector(value) : value];
  });
  if (contains !== undefined) entries.unshift(['text', `.*${patternOf(contains)}.*`]);
  return Object.fromEntries(entries) as NodeSelector;
}
