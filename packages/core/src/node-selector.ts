import { isRecord } from './json.ts';
import { quote } from './text.ts';

/** Maestro's selector of a node in the view hierarchy, which a `maestro=` target holds as JSON. */
export interface NodeSelector {
  /** A regular expression for the whole text, hint or description. */
  text?: string;
  /** A regular expression for the whole resource id, or its part after the slash. */
  id?: string;
  css?: string;
  /** Counts from 0, top to bottom. A negative one counts from the end. */
  index?: number;
  enabled?: boolean;
  checked?: boolean;
  focused?: boolean;
  selected?: boolean;
  width?: number;
  height?: number;
  tolerance?: number;
  /** Any of `text`, `long-text` and `square`, parted by spaces. */
  traits?: string;
  below?: NodeSelector;
  above?: NodeSelector;
  leftOf?: NodeSelector;
  rightOf?: NodeSelector;
  childOf?: NodeSelector;
  containsChild?: NodeSelector;
  containsDescendants?: NodeSelector[];
}

const TRAITS = ['text', 'long-text', 'square'];

type KeyType = 'string' | 'number' | 'boolean' | 'selector' | 'list';

const KEY_TYPES = new Map<string, KeyType>(
  Object.entries({
    text: 'string',
    id: 'string',
    css: 'string',
    index: 'number',
    enabled: 'boolean',
    checked: 'boolean',
    focused: 'boolean',
    selected: 'boolean',
    width: 'number',
    height: 'number',
    tolerance: 'number',
    traits: 'string',
    below: 'selector',
    above: 'selector',
    leftOf: 'selector',
    rightOf: 'selector',
    childOf: 'selector',
    containsChild: 'selector',
    containsDescendants: 'list',
  } satisfies Record<keyof NodeSelector, KeyType>),
);

/** Maestro takes a trait in either case, and with `_` for `-`. */
export function traitsOf({ traits = '' }: NodeSelector): string[] {
  return traits.toLowerCase().replaceAll('_', '-').split(' ').filter(Boolean);
}

/** The selector and every one inside it. */
export function selectorsIn(selector: NodeSelector): NodeSelector[] {
  const inner = Object.values(selector).filter((value) => typeof value === 'object');
  return [selector, ...(inner as (NodeSelector | NodeSelector[])[]).flat().flatMap(selectorsIn)];
}

/** Why a value is no `NodeSelector`, in words that follow "the target". Undefined if it is one. */
export function whyNoNodeSelector(value: unknown): string | undefined {
  if (!isRecord(value)) return 'needs a JSON object for each selector';
  for (const [key, own] of Object.entries(value)) {
    const type = KEY_TYPES.get(key);
    if (!type) return `has the unknown key ${quote(key, 40)}`;
    const fault = whyNotOfType(key, own, type);
    if (fault) return fault;
  }
  const unknown = traitsOf(value).find((trait) => !TRAITS.includes(trait));
  return unknown && `has the trait ${quote(unknown, 40)}, which is none of ${TRAITS.join(', ')}`;
}

function whyNotOfType(key: string, value: unknown, type: KeyType): string | undefined {
  if (type === 'selector') return whyNoNodeSelector(value);
  if (type === 'list' && Array.isArray(value)) return value.map(whyNoNodeSelector).find(Boolean);
  return typeof value === type ? undefined : `needs a ${type} for ${key}`;
}
