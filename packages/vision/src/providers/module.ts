import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, quote } from '@thumbwright/core';
import { notSetUp } from '../errors.ts';
import type { ProviderFactory, VisionProvider } from '../types.ts';

const HINT = 'Point VISION_PROVIDER at a module whose default export is the provider function.';

/** The user's own provider, loaded on first use. */
export function fromModule(path: string): ReturnType<ProviderFactory> {
  return {
    name: basename(path),
    provider: async (request) => (await load(path))(request),
    check: async () => {
      await load(path);
    },
  };
}

async function load(path: string): Promise<VisionProvider> {
  let exports: { default?: unknown };
  try {
    exports = (await import(pathToFileURL(path).href)) as typeof exports;
  } catch (error) {
    throw notSetUp(`${quote(path)} cannot be loaded: ${quote(messageOf(error), 300)}`, HINT);
  }
  if (typeof exports.default === 'function') return exports.default as VisionProvider;
  throw notSetUp(`the default export of ${quote(path)} is not a function`, HINT);
}
