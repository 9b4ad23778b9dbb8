import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import ts from 'typescript';
import { WORKSPACE_FOLDERS } from '../../scripts/workspace.ts';

/** docs/libraries.md lists these. The other packages serve the programs, and promise nothing. */
const LIBRARIES =
  'adb android core device display imaging ledger ocr playwright policy simulator touch ui-tree vision webdriver';

const read = (path) => readFileSync(path, 'utf8');
const PACKAGES = WORKSPACE_FOLDERS.filter((folder) => folder.startsWith('packages')).map((folder) =>
  basename(folder),
);
const entry = (name) => resolve(`packages/${name}/src/index.ts`);
const { options } = ts.parseJsonConfigFileContent(
  JSON.parse(read('tsconfig.json')),
  ts.sys,
  resolve(),
);
const program = ts.createProgram(PACKAGES.map(entry), options);
const checker = program.getTypeChecker();

/** The words in the code blocks and code spans of a package's README and of the API page. */
function shownFor(name) {
  const code = [`packages/${name}/README.md`, 'docs/api.md'].flatMap(
    (page) => read(page).match(/```.*?```|`[^`\n]+`/gs) ?? [],
  );
  return new Set(code.join(' ').match(/\w+/g));
}

const exportsOf = (name) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry(name))))
    .map((symbol) => ({
      name: symbol.name,
      symbol: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    }));

/** A line for each export that the docs show, for each of its members that they show, and for each error code. */
export function exportLines() {
  return LIBRARIES.split(' ').flatMap((library) => {
    const shown = shownFor(library);
    return exportsOf(library).flatMap(({ name, symbol }) => {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      if (name === 'ErrorCode') return type.types.map(({ value }) => `error ${value}`);
      if (!shown.has(name)) return [];
      const members = type.isClassOrInterface()
        ? type.getProperties().map((each) => each.name)
        : [];
      return [
        name,
        ...members.filter((each) => shown.has(each)).map((each) => `${name}.${each}`),
      ].map((line) => `export ${library} ${line}`);
    });
  });
}

/** Functions, classes and constants that a package exports, though no doc shows them and nothing else imports them. */
export function needlessExports() {
  const files = WORKSPACE_FOLDERS.map((folder) => join(folder, 'src'))
    .concat('scripts')
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((path) => /\.tsx?$/.test(path))
    .map(read);
  return PACKAGES.flatMap((name) => {
    const users = files.filter((text) => text.includes(`'@thumbwright/${name}'`));
    const used = new Set([...shownFor(name), ...(users.join(' ').match(/\w+/g) ?? [])]);
    return exportsOf(name)
      .filter((each) => each.symbol.flags & ts.SymbolFlags.Value && !used.has(each.name))
      .map((each) => `${name} ${each.name}`);
  });
}
