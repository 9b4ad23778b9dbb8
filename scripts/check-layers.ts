// Checks that imports point only to a lower layer, and that manifests say what the source imports.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join, relative, resolve } from 'node:path';
import ts from 'typescript';

const LAYERS = [
  ['core'],
  [
    'adb',
    'display',
    'imaging',
    'ledger',
    'ocr',
    'policy',
    'settings',
    'touch',
    'ui-tree',
    'vision',
  ],
  ['agent', 'page', 'perception', 'rig', 'scrcpy'],
  ['device', 'web'],
  ['android', 'playwright', 'session', 'suite', 'webdriver'],
  ['tools'],
  ['mcp', 'startup'],
  ['console-server'],
  ['cli', 'console', 'mcp-http', 'mcp-stdio'],
];
/** Who alone may import these. The simulator stands aside, so that product code cannot know of it. */
const RESERVED: Record<string, string> = {
  '@modelcontextprotocol/sdk': 'mcp',
  '@thumbwright/simulator': 'startup',
};
const SCOPE = '@thumbwright/';

const layerOf = (name: string): number => LAYERS.findIndex((layer) => layer.includes(name));

function faultIn(name: string, imported: string, declared: string[]): string | undefined {
  if (!declared.includes(imported)) return `${imported} is not in its package.json`;
  const owner = RESERVED[imported];
  if (owner) return owner === name ? undefined : `only ${owner} may import ${imported}`;
  if (!imported.startsWith(SCOPE)) return undefined;
  const layer = layerOf(imported.slice(SCOPE.length));
  return layer >= 0 && layer < layerOf(name) ? undefined : `${imported} is not in a lower layer`;
}

function checkPackage(folder: string, name: string): string[] {
  if (layerOf(name) < 0 && name !== 'simulator') return [`${folder}: it has no layer`];
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<
    string,
    object | undefined
  >;
  // These two are bundled, so those who install them need none of their devDependencies.
  const bundled = name === 'console' || name === 'mcp-stdio' ? manifest.devDependencies : {};
  const declared = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
    ...bundled,
  });
  const source = join(folder, 'src');
  const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.tsx?$/.test(file),
  );
  return files.flatMap((file) => {
    const path = join(source, file);
    return ts.preProcessFile(readFileSync(path, 'utf8')).importedFiles.flatMap(({ fileName }) => {
      if (fileName.startsWith('node:') || builtinModules.includes(fileName)) return [];
      const fault = fileName.startsWith('.')
        ? relative(folder, resolve(path, '..', fileName)).startsWith('..') &&
          `${fileName} is outside the package`
        : faultIn(name, /^(@[^/]+\/)?[^/]+/.exec(fileName)?.[0] ?? fileName, declared);
      return fault ? [`${path}: ${fault}`] : [];
    });
  });
}

const faults = ['packages', 'apps'].flatMap((parent) =>
  readdirSync(parent)
    .filter((name) => existsSync(join(parent, name, 'package.json')))
    .flatMap((name) => checkPackage(join(parent, name), name)),
);
console.log(faults.join('\n') || 'Every import points to a lower layer.');
process.exitCode = faults.length > 0 ? 1 : 0;
