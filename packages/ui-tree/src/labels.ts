import type { Element, UiNode } from '@thumbwright/core';
import { hasGlyph, withoutGlyphs } from './glyphs.ts';
import type { MergedView } from './merge.ts';
import { shownByPicker, wheelNameOf, wheelOf } from './pickers.ts';
import { describedThumb, isRating, sliderValueOf } from './sliders.ts';
import { foldCase, isBlank, normalize, SEPARATOR } from './text.ts';
import { containsView, type View } from './views.ts';

type ElementText = Pick<Element, 'label' | 'parts' | 'value' | 'glyphTexts'>;

const MASK = /[•●∙*]{2}|[•●]/;
const PASSWORD_PROMPT =
  /\s|\P{ASCII}|^(pass(word|wort|code|phrase)|pin|senha|wachtwoord|adgangskode|parola)[:*]?$/iu;

export function elementTextOf({ view, members }: MergedView): ElementText {
  const { node, widget } = view;
  const settable = settableTextOf(view, members);
  if (settable) return settable;
  // Material's exposed dropdown menu is a field that calls itself a Spinner. While it is empty it
  // has no hint, and its label as its text.
  const holdsValue =
    widget === 'field' ||
    (widget === 'dropdown' &&
      !view.inWeb &&
      node.text !== '' &&
      (node.hint !== '' || showsHint(node)));
  const prompt = holdsValue && showsHint(node);
  const inner = members.filter((member) => member.hasLabel).map((member) => member.node);
  const descriptions = [node, ...inner].map((source) => withoutGlyphs(source.description).trim());

  const texts = [holdsValue && !prompt ? '' : readable(node), node.hint, node.description];
  for (const source of inner) texts.push(readable(source), source.hint);
  for (const source of inner) texts.push(source.description);
  const distinct = new Map<string, string>();
  for (const text of texts.map(withoutGlyphs)) {
    if (isBlank(text)) continue;
    const key = normalize(text);
    if (!distinct.has(key)) distinct.set(key, text.trim());
  }
  const parts = [...distinct.values()];
  // A description often reads out the texts under it.
  const summaries = parts.filter((part) => descriptions.includes(part));
  const shown = parts.filter((part) => !summaries.some((summary) => repeats(summary, part)));
  // A button's text in capitals is often its description too.
  const once = new Map(shown.toReversed().map((part) => [foldCase(part), part]));
  return {
    label: shown.filter((part) => once.get(foldCase(part)) === part).join(SEPARATOR),
    parts,
    ...glyphTextsOf(texts),
    ...(holdsValue && { value: prompt ? '' : readable(node) }),
  };
}

/** The name and value of a picker, a slider or a Spinner, whose inner texts are no name. */
function settableTextOf(view: View, members: readonly View[]): ElementText | undefined {
  const { node, widget } = view;
  const named = (value: string | undefined, names = [node.hint, node.description]): ElementText => {
    const captions = members.filter((member) => containsView(member, view));
    const texts = [
      ...names,
      ...captions.map((caption) => caption.node.text || caption.node.description),
    ];
    const words = texts.map(withoutGlyphs).filter((text) => !isBlank(text));
    const parts = [...new Set(words.map((text) => text.trim()))];
    return {
      label: parts.join(SEPARATOR),
      parts,
      ...glyphTextsOf(texts),
      ...(value !== undefined && { value }),
    };
  };
  if (widget === 'wheel')
    return named(wheelOf(view)?.value, [wheelNameOf(view) ?? node.description]);
  if (view.picks) {
    return named(shownByPicker(view), [
      node.description || (view.picks === 'date' ? 'Date' : 'Time'),
    ]);
  }
  const inner = members.filter((member) => member.hasLabel && containsView(view, member));
  if (widget === 'slider' || isRating(view)) {
    const own = [node.hint, describedThumb(view)?.name ?? node.description];
    return named(sliderValueOf(view), [
      ...own,
      ...inner.flatMap(({ node: { text, description } }) => [text, description]),
    ]);
  }
  const shown = inner
    .map((member) => withoutGlyphs(member.node.text))
    .filter((text) => !isBlank(text));
  const isSpinner = widget === 'dropdown' && !view.inWeb && node.text === '' && shown.length > 0;
  return isSpinner ? named(shown.join(SEPARATOR)) : undefined;
}

function glyphTextsOf(texts: readonly string[]): Pick<Element, 'glyphTexts'> {
  const glyphTexts = [...new Set(texts.filter(hasGlyph).map((text) => text.trim()))];
  return glyphTexts.length > 0 ? { glyphTexts } : {};
}

/** The node's text, with a password masked. */
export function readable(node: UiNode): string {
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
  // A calendar's day 1 is described as "01 March".
  if (/^\d\d?$/.test(part) && summary !== part) {
    return summary.match(/\d+/g)?.map(Number).includes(Number(part)) ?? false;
  }
  const at = summary.indexOf(part);
  if (at < 0 || part.length < 3 || part === summary) return false;
  return !/[\p{L}\p{N}]/u.test(summary.charAt(at - 1) + summary.charAt(at + part.length));
}
