// Small suites for tests.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch } from './harness.ts';

/** Writes the files, by path, into a new folder. */
export function folderWith(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The CSV files of a project. Each of `cases` runs a module of its own name; both hold rows of CSV. */
export function csvProject(cases, { modules = {}, elements = [], files = {} } = {}) {
  const rows = Object.entries<string[]>({ ...cases, ...modules }).flatMap(([name, steps]) =>
    steps.map((step) => `${name},${step}`),
  );
  const table = (header, lines) => `${[header, ...lines].join('\n')}\n`;
  const names = Object.keys(cases).map((name) => `${name},${name}`);
  return folderWith({
    'test_cases.csv': table('test_case,test_step', names),
    'modules.csv': table('module_name,module_step,param_1,param_2', rows),
    'elements.csv': table('Element_Name,Element_ID,Element_ID_2', elements),
    ...files,
  });
}

/** A suite.yaml whose one case runs the steps, which start at line 5. `element` is a line of YAML. */
export function yamlProject(steps, element = '') {
  const lines = steps.map((step) => `    - ${step}\n`).join('');
  const yaml = `Test Cases:\n  Case: [Steps]\nModules:\n  Steps:\n${lines}Elements:\n  ${element}\n`;
  return folderWith({ 'suite.yaml': yaml });
}
