import { createRequire } from 'node:module';
import { messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import type * as Xmldom from '@xmldom/xmldom';
import type { View } from './views.ts';

// Typed here because the package's own types would bring the browser's globals with them.
interface XPath {
  select(expression: string, context: Xmldom.Node): Xmldom.Node[] | string | number | boolean;
}

const load = createRequire(import.meta.url);
const HINT = `Write XPath 1.0 that selects nodes, such as //node[@text="OK"].`;

/** The views that an expression selects. A relative one starts from `context`. */
export function selectViews(views: readonly View[], expression: string, context?: View): View[] {
  const { DOMImplementation } = load('@xmldom/xmldom') as typeof Xmldom;
  const document = new DOMImplementation().createDocument(null, '');
  const root = document.appendChild(document.createElement('hierarchy'));

  // uiautomator calls every tag `node`, and Appium names it after its class. The expression decides.
  const unquoted = expression.replace(/"[^"]*"|'[^']*'/g, '');
  const plainTags = /(?<![\w.@-])node(?![\w.-]|\s*\()/.test(unquoted);
  const tags = new Map<View | undefined, Xmldom.Node>();
  const viewsByTag = new Map<Xmldom.Node | null, View>();
  for (const view of views) {
    const { className, attributes } = view.node;
    const tag = document.createElement(plainTags ? 'node' : tagName(className));
    for (const [name, value] of Object.entries({ class: className, ...attributes })) {
      if (/^[a-z][\w-]*$/i.test(name)) tag.setAttribute(name, value);
    }
    (tags.get(view.parent) ?? root).appendChild(tag);
    tags.set(view, tag);
    viewsByTag.set(tag, view);
    // xmldom walks the siblings to compare two nodes, so sorting a long list takes seconds.
    const compare = tag.compareDocumentPosition.bind(tag);
    tag.compareDocumentPosition = (other) => {
      const index = viewsByTag.get(other)?.index;
      if (index === undefined) return compare(other);
      return index < view.index ? tag.DOCUMENT_POSITION_PRECEDING : tag.DOCUMENT_POSITION_FOLLOWING;
    };
  }

  return select(expression, tags.get(context) ?? document).flatMap((node) => {
    const tag = node.nodeType === node.ATTRIBUTE_NODE ? (node as Xmldom.Attr).ownerElement : node;
    return viewsByTag.get(tag) ?? [];
  });
}

function select(expression: string, context: Xmldom.Node): Xmldom.Node[] {
  const xpath = load('xpath') as XPath;
  let fault = 'gives a value, not nodes';
  try {
    const result = xpath.select(expression, context);
    if (Array.isArray(result)) return result;
  } catch (error) {
    fault = `is not valid: ${quote(messageOf(error), 80)}`;
  }
  throw new ThumbwrightError('BAD_TARGET', `the XPath ${quote(expression, 80)} ${fault}`, HINT);
}

/** As Appium does, an inner class's `$` becomes a dot. */
function tagName(className: string): string {
  const name = className.replace(/[^\w.-]+/g, '.');
  return /^[a-z_]/i.test(name) ? name : 'android.view.View';
}
