import type { Element, UiNode } from '@thumbwright/core';
import type { MergedView } from './merge.ts';
import { isBlank, isIcon, normalize, SEPARATOR } from './text.ts';

type ElementText = Pick<Element, 'label' | 'parts' | 'value'>;

const MASK = /[•●∙*]{2}|[•●]/;
const PASSWORD_PROMPT =
  /\s|\P{ASCII}|^(pass(word|wort|code|phrase)|pin|senha|wachtwoord|adgangskode|parola)[:*]?$/iu;

export function elementTextOf({ view, members }: MergedView): ElementText {
  const { node, widget } = view;
  const holdsValue = widget === 'field' || (widget === 'slider' && node.text !== '');
  const prompt = holdsValue && showsHint(node);
  const inner = members.filter((member) => member.hasLabel).map((member) => member.node);
  const descriptions = [node, ...inner].map((source) => source.description.trim());

  const texts = [holdsValue && !prompt ? '' : readable(node), node.hint, node.description];
  for (const source of inner) texts.push(readable(source), source.hint);
  for (const source of inner) texts.push(source.description);
  const distinct = new Map<string, string>();
  for (const text of texts) {
    if (isBlank(text)) continue;
    const key = normalize(text);
    if (!distinct.has(key)) distinct.set(key, text.trim());
  }
  const parts = [...distinct.values()].sort((a, b) => Number(isIcon(a)) - Number(isIcon(b)));
  // A description often reads out the texts under it.
  const summaries = parts.filter((part) => descriptions.includes(part));
  const shown = parts.filter((part) => !summaries.some((summary) => repeats(summary, part)));
  return {
    label: shown.join(SEPARATOR),
    parts,
    ...(holdsValue && { value: prompt ? '' : readable(node) }),
  };
}

function readable(node: UiNode): string {
  return node.password && !showsHint(node) ? '•'.repeat(Array.from(node.text).length) : node.text;
}

/**
 * An empty field gives its hint as its text. See TextView.getTextForAccessibility:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/widget/TextView.java#15111
 */
function showsHint({ text, hint, password, attributes }: UiNode): boolean {
  if (text === hint || attributes['showing-hint'] === 'true') return true;
  // Before Android 15 a dump has no hints. Android masks what was typed into a password field, so
  // plain words there are its hint. Anything that might be a secret is masked all the same.
  const unknownHint = hint === '' && attributes.hint === undefined;
  return (
    password && unknownHint && text.length > 1 && !MASK.test(text) && PASSWORD_PROMPT.test(text)
  );
}

/** Whether `part` occurs in the longer `summary` as whole words. */
function repeats(summary: string, part: string): boolean {
  const at = summary.indexOf(part);
  if (at < 0 || part.length < 3 || part === summary) return false;
  return !/[\p{L}\p{N}]/u.test(summary.charAt(at - 1) + summary.charAt(at + part.length));
}
