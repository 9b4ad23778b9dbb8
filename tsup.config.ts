import { readFileSync } from 'node:fs';
import type { Options } from 'tsup';

interface Manifest {
  bin?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  exports?: Record<string, { default: string }>;
}

// Shared by every package: what it ships as `dist/x.js` is built from `src/x.ts`.
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Manifest;
const libraries = Object.values(manifest.exports ?? {}).map((entry) => entry.default);
const shipped = [...libraries, ...Object.values(manifest.bin ?? {})];

export default {
  entry: shipped.map((file) => file.replace('./dist/', 'src/').replace(/\.js$/, '.ts')),
  // tsup leaves the other kinds of dependency out of the bundle by itself.
  external: Object.keys(manifest.optionalDependencies ?? {}),
  format: 'esm',
  target: 'node20',
  clean: true,
  removeNodeProtocol: false,
} satisfies Options;
