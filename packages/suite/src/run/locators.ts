// Translates optics' locators into targets.
import { parseTarget, quote } from '@thumbwright/core';
import { didYouMean } from '@thumbwright/settings';
import { bad } from '../problems.ts';
import { lookUp } from '../project/text.ts';
import type { Project } from '../project/types.ts';
import type { Value } from './variables.ts';

export interface Locator {
  target: string;
  /** Of several matches optics takes the first, where our own targets are refused. */
  takesFirst: boolean;
  /** `start` is a label that begins with the words, and `pixels` is OCR whatever the tree says. */
  by?: 'start' | 'pixels';
}

export const IMAGE = /\.(png|jpe?g|bmp|webp)$/i;
const IMAGE_STEP = /(?<=^| >> )image=(.+?)(?= >> |@[^@]*%$|$)/g;
const CLASS = /^(android|androidx)\.[\w.$]+$|^XCUIElementType\w+$/;

function imagePath(name: string, { images }: Project): string | undefined {
  return lookUp(images, name.replaceAll('\\', '/')) ?? lookUp(images, `${name}.png`);
}

/** One of our targets, with the project's pictures named by their paths. */
export function withImages(target: string, project: Project): string {
  if (target.startsWith('text=')) return target;
  return target.replace(
    IMAGE_STEP,
    (_, name: string) => `image=${imagePath(name, project) ?? name}`,
  );
}

/** The file that a locator names and the project lacks. */
export function missingImage({ text, literal }: Value, project: Project): string | undefined {
  const isFile = !literal && IMAGE.test(text) && !/^(\w+[=:]|\/\/|\()/.test(text);
  return isFile && imagePath(text, project) === undefined ? text : undefined;
}

function translate({ text, literal }: Value, project: Project): Locator[] {
  const optics = (target: string, by?: Locator['by']): Locator => ({
    target,
    takesFirst: true,
    by,
  });
  if (literal) return [optics(`text=${text}`)];
  const [, prefix = '', rest = ''] = /^(\w+[=:])(.*)$/s.exec(text) ?? [];
  const form = prefix.toLowerCase();
  if (form === 'target:') return [{ target: withImages(rest, project), takesFirst: false }];
  if (form === 'text_only:') return [optics(`text=${rest.trim()}`, 'pixels')];
  if (form === 'id:') return [optics(`id=${rest.trim()}`)];
  if (/^(text|contains|id|xpath|css|image|describe)=$/.test(form)) {
    return [optics(withImages(form + rest, project))];
  }
  const image = IMAGE.test(text) ? imagePath(text, project) : undefined;
  if (image !== undefined) return [optics(`image=${image}`)];
  // A phone number may start with a bracket too.
  if (/^[(\s]*\.?\//.test(text)) return [optics(`xpath=${text}`)];
  if (CLASS.test(text)) return [optics(`xpath=//*[@class="${text}" or @type="${text}"]`)];
  const target = `text=${text}`;
  const drawn = project.config.ocr ? [optics(target, 'pixels')] : [];
  return [optics(target), optics(target, 'start'), ...drawn];
}

/** In the order to try them: every fallback as it was written comes before any looser reading. */
export function locatorsOf(values: Value[], project: Project): Locator[] {
  const usable = values.filter((value) => missingImage(value, project) === undefined);
  if (usable.length === 0) {
    const name = values[0]?.text ?? '';
    const hint = `${didYouMean(name, [...project.images.keys()])}Add it, or write text=${name}.`;
    throw bad(`the project has no picture ${quote(name, 80)}`, hint);
  }
  const all = usable.flatMap((value) => translate(value, project));
  for (const { target } of all) parseTarget(target);
  return [...all.filter(({ by }) => by !== 'start'), ...all.filter(({ by }) => by === 'start')];
}

/** Splits `a|b`, but not within an XPath's brackets, nor a cell that is marked to be taken whole. */
export function splitAtBars(text: string): string[] {
  if (/^(target:|literal:"|@:)/.test(text)) return [text];
  const parts = text.match(/(?:\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]|\([^()]*\)|[^|])+/g) ?? [];
  const kept = parts.map((part) => part.trim()).filter(Boolean);
  return kept.length > 0 ? kept : [text];
}
