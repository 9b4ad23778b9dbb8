import { simplify } from '@thumbwright/core';
import { APP } from './app.ts';
import { CAPTURE } from './capture.ts';
import { FLOW } from './flow.ts';
import type { Keyword } from './keyword.ts';
import { MOVE } from './move.ts';
import { PRESS } from './press.ts';
import { TEXT } from './text.ts';
import { TOUCH } from './touch.ts';
import { VERIFY } from './verify.ts';

export const GROUPS: Record<string, readonly Keyword[]> = {
  Apps: APP,
  Pressing: PRESS,
  Typing: TEXT,
  'Swiping and scrolling': MOVE,
  Assertions: VERIFY,
  'Reading the screen': CAPTURE,
  'Control flow': FLOW,
  "Thumbwright's own": TOUCH,
};

export const KEYWORDS = Object.values(GROUPS).flat();

const BY_NAME = new Map(KEYWORDS.map((keyword) => [simplify(keyword.name), keyword]));

export const findKeyword = (name: string): Keyword | undefined => BY_NAME.get(simplify(name));
