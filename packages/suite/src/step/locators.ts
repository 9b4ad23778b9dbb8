// Translates a suite's locators into targets. Their syntax is that of optics, an outside test framework.
import { relative } from 'node:path';
import { didYouMean, parseTarget, quote } from '@thumbwright/core';
import { bad } from '../problems.ts';
import { lookUp } from '../project/text.ts';
import type { Project } from '../project/types.ts';
import type { Value } from './variables.ts';

export interface Locator {
  target: string;
  /** The target is sought by OCR, whatever the tree says. */
  pixels?: boolean;
  /** The target is another way to read a plain label, which the author did not ask for. */
  guessed?: boolean;
  /** A match counts, but an inconclusive miss (a canvas could hide it) is taken as a plain miss. */
  unlikely?: boolean;
}

export interface LocatorContext {
  project: Project;
  /** The steps run on a web page. */
  browser?: boolean;
}

export const IMAGE = /\.(png|jpe?g|bmp|webp)$/i;
const IMAGE_STEP =
  /(?<=(?:^| >> )(?:(?:below|above|left-of|right-of)=)?)image=(.+?)(?= >> |@[^@]*%$|$)/g;
export const RESOURCE_ID = /^[\w.]+:id\/[\w.]+$/;
const CLASS = /^(android|androidx)\.[\w.$]+$|^XCUIElementType\w+$/;

/** What optics takes for CSS with no `css=` before it: `#id`, `.class`, `button.save`, `input[name=q]`. */
const BARE_CSS = /^([a-z][a-z\d-]*)?[#.][a-z_-]|\[.*\]/i;
/** The forms of BARE_CSS that are hardly ever a label, unlike "example.com" and "Total [USD]". */
const SURELY_CSS =
  /^[#.][a-z_-]|^(a|button|div|form|h[1-6]|img|input|label|p|select|span|textarea)[#.[][a-z_-]/;

function imagePath(name: string, { images, root }: Project): string | undefined {
  const paths = lookUp(images, name.replaceAll('\\', '/')) ?? lookUp(images, `${name}.png`) ?? [];
  if (paths.length <= 1) return paths[0];
  const files = paths.map((path) => relative(root, path)).join(' and ');
  throw bad(`the picture ${quote(name, 80)} could be ${files}`, 'Write its path in the project.');
}

/** Replaces the name of each picture in one of our targets. */
export function renameImages(target: string, rename: (name: string) => string): string {
  if (target.startsWith('text=')) return target;
  return target.replace(IMAGE_STEP, (_, name: string) => `image=${rename(name)}`);
}

/** The target, with the project's pictures named by their paths. */
export const withImages = (target: string, project: Project): string =>
  renameImages(target, (name) => imagePath(name, project) ?? name);

/** The file that a locator names and the project lacks. */
export function missingImage({ text, literal }: Value, project: Project): string | undefined {
  const isFile = !literal && IMAGE.test(text) && !/^(\w+[=:]|\/\/|\()/.test(text);
  return isFile && imagePath(text, project) === undefined ? text : undefined;
}

function translate({ text, literal }: Value, { project, browser }: LocatorContext): Locator[] {
  if (literal) return [{ target: `text=${text}` }];
  const [, prefix = '', rest = ''] = /^(\w+[=:])(.*)$/s.exec(text) ?? [];
  const form = prefix.toLowerCase();
  if (form === 'target:') return [{ target: withImages(rest, project) }];
  if (form === 'text_only:') return [{ target: `text=${rest.trim()}`, pixels: true }];
  if (form === 'id:') return [{ target: `id=${rest.trim()}` }];
  if (RESOURCE_ID.test(text)) return [{ target: `id=${text}` }];
  if (/^(text|contains|id|xpath|css|icon|image|describe)=$/.test(form)) {
    return [{ target: withImages(form + rest, project) }];
  }
  const image = IMAGE.test(text) ? imagePath(text, project) : undefined;
  if (image !== undefined) return [{ target: `image=${image}` }];
  // A phone number may start with a bracket too.
  if (/^[(\s]*\.?\//.test(text)) return [{ target: `xpath=${text}` }];
  if (CLASS.test(text)) return [{ target: `xpath=//*[@class="${text}" or @type="${text}"]` }];
  const target = `text=${text}`;
  return [
    { target, ...(browser && SURELY_CSS.test(text) && { unlikely: true }) },
    // A page may also show "#general" or "[Draft]", so the label stays the first reading.
    ...(browser && BARE_CSS.test(text) ? [{ target: `css=${text}`, guessed: true }] : []),
    ...(project.config.ocr ? [{ target, pixels: true, guessed: true }] : []),
  ];
}

/** The locators for a cell's values, in the order to try them. */
export function locatorsOf(values: Value[], context: LocatorContext): Locator[] {
  const { project } = context;
  const usable = values.filter((value) => missingImage(value, project) === undefined);
  if (usable.length === 0) {
    const name = values[0]?.text ?? '';
    const hint = `${didYouMean(name, [...project.images.keys()])}Add it, or write text=${name}.`;
    throw bad(`the project has no picture ${quote(name, 80)}`, hint);
  }
  const all = usable.flatMap((value) => translate(value, context));
  for (const { target } of all) parseTarget(target);
  return all;
}

/** Splits `a|b`, but not within an XPath's brackets, nor a cell that is marked to be taken whole. */
export function splitAtBars(text: string): string[] {
  if (/^(target:|literal:"|@:)/.test(text)) return [text];
  const parts = text.match(/(?:\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]|\([^()]*\)|[^|])+/g) ?? [];
  const kept = parts.map((part) => part.trim()).filter(Boolean);
  return kept.length > 0 ? kept : [text];
}

/** The bar in "Terms | Privacy" may be part of one label, which then stands for each of the parts. */
export function withWholeLabel(parts: Locator[][], text: string): Locator[][] {
  const areLabels = parts.every(([first]) => first?.target.startsWith('text=') && !first.pixels);
  if (parts.length < 2 || !areLabels) return parts;
  const whole = { target: `text=${text.replace(/^text=/i, '')}`, guessed: true, unlikely: true };
  return parts.map((locators) => [...locators, whole]);
}
