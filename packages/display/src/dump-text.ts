import type { Rect } from '@thumbwright/core';

/** How a dump refers to a window. */
export interface WindowName {
  hash: string;
  title: string;
  /** The owning package, which only some vendors put in the name. */
  owner?: string;
}

export interface Component {
  packageName: string;
  className: string;
}

/** Reads `Window{hash u0 Title}`, and vivo's `Window{package:hash u0 Title type=1 }`. */
export function parseWindowName(text: string): WindowName | undefined {
  const match = /Window\{(?:([\w.]+):)?(\w+) u\d+ (.*)\}/.exec(text);
  if (!match) return undefined;
  const [, owner, hash = '', title = ''] = match;
  return { hash, owner, title: title.replace(/ type=\d+ *$/, '') };
}

/** Finds `package/class`, and writes out a class that starts with a dot. */
export function parseComponent(text: string): Component | undefined {
  const [, packageName, name] = /(?:^| )([a-zA-Z][\w.]*)\/([\w$]*\.[\w.$]+)/.exec(text) ?? [];
  if (!packageName || !name) return undefined;
  return { packageName, className: name.startsWith('.') ? packageName + name : name };
}

/** Every four numbers make a rectangle, whether written `[l,t][r,b]` or `(l,t,r,b)`. */
export function parseRects(text = ''): Rect[] {
  const numbers = (text.match(/-?\d+/g) ?? []).map(Number);
  return Array.from({ length: Math.floor(numbers.length / 4) }, (_, index) => {
    const [left = 0, top = 0, right = 0, bottom = 0] = numbers.slice(index * 4, index * 4 + 4);
    return { left, top, right, bottom };
  });
}
