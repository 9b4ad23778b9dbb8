import { type NodeSelector } from '@thumbwright/core';
import { findNodes } from '@thumbwright/ui-tree';
import type { Snapshot } from '../read/snapshot.ts';
import type { SearchResult } from './image-search.ts';

/** Finds a `maestro=` target. */
export async function findByNodeSelector(
  json: string,
  { tree }: Snapshot,
  _byCss: (css: string) => Promise<SearchResult>,
): Promise<SearchResult> {
  if (!tree) return { elements: [], notes: [] };
  const { elements, miss } = findNodes(tree, JSON.parse(json) as NodeSelector);
  return Promise.resolve({ elements, notes: miss?.why ? [miss.why] : [] });
}
