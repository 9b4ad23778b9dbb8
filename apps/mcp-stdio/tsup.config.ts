// The server starts in half the time when zod, the SDK and the packages that reach them are one file.
// So those are devDependencies, which tsup bundles. What finds files beside itself stays a dependency.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Options } from 'tsup';
import shared from '../../tsup.config.ts';

/** The licences of what was bundled have to go with it. */
function writeLicences(inputs: string[]): void {
  const folders = inputs.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const texts = [...new Set(folders)].map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (file === undefined) throw new Error(`${folder} has no licence file`);
    return `# ${basename(folder)}\n\n${readFileSync(join(folder, file), 'utf8')}`;
  });
  mkdirSync('dist', { recursive: true });
  writeFileSync('dist/THIRD-PARTY-LICENSES.md', texts.join('\n'));
}

/** The SDK would load its JSON Schema validator at every start, and only an approval's form needs it. */
const lazyValidator = (path: string): string => `
  export class AjvJsonSchemaValidator {
    getValidator(schema) {
      const { AjvJsonSchemaValidator } = require(${JSON.stringify(`./${basename(path)}?whole`)});
      return new AjvJsonSchemaValidator().getValidator(schema);
    }
  }`;

export default {
  ...shared,
  // The entry runs twice on Linux, and finding this module would cost more than it holds.
  noExternal: ['@thumbwright/settings/memory'],
  esbuildPlugins: [
    {
      name: 'lazy-validator',
      setup(build) {
        build.onLoad({ filter: /esm[\\/]validation[\\/]ajv-provider\.js$/ }, ({ path, suffix }) =>
          suffix ? undefined : { contents: lazyValidator(path) },
        );
      },
    },
    {
      name: 'licences',
      setup(build) {
        build.onEnd(({ metafile }) => writeLicences(Object.keys(metafile?.inputs ?? {})));
      },
    },
  ],
} satisfies Options;
