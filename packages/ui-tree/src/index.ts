export { diffElements, isEmptyDiff, type Diff } from './diff.ts';
export { findElements } from './find.ts';
export { elementJson, type ElementJson } from './json.ts';
export { nearMatches } from './near.ts';
export { parseDump } from './parse.ts';
export { renderDiff, renderElement, renderElements, type RenderOptions } from './render.ts';
export { readTree, type ElementTree, type TreeOptions } from './tree.ts';
