// What healing can tell from a `maestro=` target.
import { parseTarget, type NodeSelector, type Selector } from '@thumbwright/core';

export function nodeSelectorOf(target: string): NodeSelector | undefined {
  const parsed = parseTarget(target);
  const [first] = parsed.kind === 'element' ? parsed.path : [];
  return first?.kind === 'maestro' ? (JSON.parse(first.value) as NodeSelector) : undefined;
}

/**
 * The words of a pattern that is only words, perhaps between `.*`. Flows leave the marks in
 * "Continue?" and "Save (1)" unescaped, since Maestro also tries a pattern as plain text.
 */
function wordsOf(pattern: string): string | undefined {
  const core = pattern.replace(/^\^?(\.\*)?|(?<!\\)(\.\*)?\$?$/g, '');
  if (/\\[a-z\d]/i.test(core) || /[*|[{]|[.)]\+/.test(core.replace(/\\./g, ''))) return undefined;
  return core.replace(/\\(.)/g, '$1') || undefined;
}

/**
 * The selector's text and id. Empty if it has a relation, a state or a real pattern, which another
 * element could not be checked against.
 */
export function namesIn(selector: NodeSelector | undefined): Selector[] | undefined {
  if (!selector) return undefined;
  const { text, id, enabled, ...others } = selector;
  if (Object.keys(others).length > 0 || enabled === false) return [];
  const names: Selector[] = [];
  for (const [kind, pattern] of [
    ['text', text],
    ['id', id],
  ] as const) {
    if (pattern === undefined) continue;
    const value = wordsOf(pattern);
    if (value === undefined) return [];
    names.push({ kind, value });
  }
  return names;
}
