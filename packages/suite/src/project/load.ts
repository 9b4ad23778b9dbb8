import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { quote } from '@thumbwright/core';
import type { Host } from '../host.ts';
import { bad, Problems } from '../problems.ts';
import { IMAGE } from '../run/locators.ts';
import { isConfig, readApis, readConfig } from './config.ts';
import { append, readCsv, type Part } from './csv.ts';
import { readText } from './text.ts';
import type { Project } from './types.ts';
import { isConfigName, readYaml } from './yaml.ts';

const MAX_FILES = 5000;
/** Hidden files, Excel's lock files, and what is not part of a suite. */
const SKIPPED = /^(\.|~\$|(node_modules|execution_output|venv|__MACOSX)$)/;
const CSV = /\.(csv|tsv)$/i;
const YAML = /\.ya?ml$/i;

export function emptyProject(root: string): Project {
  return {
    name: basename(root),
    root,
    cases: [],
    modules: new Map(),
    elements: new Map(),
    errors: [],
    apis: new Map(),
    images: new Map(),
    config: { ocr: false, include: [], exclude: [] },
    notices: [],
  };
}

/** Reads a project's folder, or one YAML file that holds a whole suite. */
export async function loadProject(given: string, host: Host): Promise<Project> {
  const path = await host.locate(given);
  const info = await stat(path).catch(() => undefined);
  if (!info || (info.isFile() && !YAML.test(path))) {
    const cause = `${quote(given, 200)} ${info ? 'is not a whole suite' : 'does not exist'}`;
    throw bad(cause, "Give a project's folder, or a YAML file.");
  }
  const alone = info.isFile() && !isConfigName(basename(path)) ? basename(path) : undefined;
  const project = emptyProject(info.isFile() ? dirname(path) : path);
  const problems = new Problems();
  let configFile: string | undefined;

  for (const file of await listFiles(project.root)) {
    const full = join(project.root, file);
    if (IMAGE.test(file)) project.images.set(basename(file), full).set(file, full);
    if (!CSV.test(file) && !YAML.test(file)) continue;
    if (alone !== undefined && file !== alone && !isConfigName(file)) continue;
    await problems.attempt({ file, line: 1 }, async () => {
      const text = await readText(await host.locate(full));
      if (CSV.test(file)) return merge(project, readCsv(text, file, problems), file);
      const part = readYaml(text, file, problems);
      merge(project, part, file);
      for (const data of part.documents) {
        for (const [name, api] of readApis(data)) project.apis.set(name, api);
        if (!isConfigName(file) && !isConfig(data)) continue;
        if (configFile) project.notices.push(`${configFile} is the config, so ${file} is not`);
        else project.config = readConfig(data, project.notices);
        configFile ??= file;
      }
    });
  }
  if (project.cases.length === 0 && problems.lines.length === 0) {
    const hint = 'Add a CSV file headed test_case,test_step, or a YAML file with Test Cases.';
    problems.add(undefined, bad(`${quote(given, 200)} holds no test cases`, hint));
  }
  problems.throwIfAny(project.notices);
  return project;
}

function merge(project: Project, part: Part, file: string): void {
  for (const [name, steps] of part.cases) {
    // Keeping either alone would drop a test.
    if (project.cases.some((each) => each.name === name)) {
      throw bad(`another file also has the case ${quote(name, 60)}`, 'Rename or remove one.');
    }
    project.cases.push({ name, steps });
  }
  for (const [name, steps] of part.modules) {
    if (project.modules.has(name)) {
      project.notices.push(`${file} replaces an earlier module ${quote(name, 60)}`);
    }
    project.modules.set(name, { name, steps });
  }
  for (const [name, values] of part.elements) append(project.elements, name, ...values);
  project.errors.push(...part.errors);
  project.notices.push(...part.notices);
}

/** Breadth first and by name, so that the order is the same everywhere. Linked folders are not entered. */
async function listFiles(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    const rank = (name: string): string => (isConfigName(name) ? '' : name);
    for (const entry of entries.toSorted((a, b) => (rank(a.name) < rank(b.name) ? -1 : 1))) {
      if (SKIPPED.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else files.push(folder + entry.name);
    }
    if (files.length + folders.length > MAX_FILES) {
      throw bad(
        `${quote(root, 200)} holds over ${MAX_FILES} files`,
        "Name the suite's own folder.",
      );
    }
  }
  return files;
}
