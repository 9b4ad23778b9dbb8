import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { quote } from '@thumbwright/core';
import type { HostAccess } from '../host.ts';
import { flowsBesideSuite } from '../maestro/load/source.ts';
import { bad, Problems } from '../problems.ts';
import { IMAGE } from '../step/locators.ts';
import { isConfig, readApis, readConfig } from './config.ts';
import { CSV, readCsv } from './csv.ts';
import { mergeContents, type FileContents } from './file-contents.ts';
import { settingIn } from './setting-line.ts';
import { readText } from './text.ts';
import type { Project } from './types.ts';
import { isConfigName, readYaml } from './yaml.ts';

const MAX_FILES = 5000;
/** Hidden files, Excel's lock files, and what is not part of a suite. */
const SKIPPED = /^(\.|~\$|(node_modules|execution_output|venv|__MACOSX)$)/;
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
export async function loadProject(given: string, host: HostAccess): Promise<Project> {
  const path = await host.locate(given);
  const info = await stat(path).catch(() => undefined);
  if (!info || (info.isFile() && !YAML.test(path))) {
    const cause = `${quote(given, 200)} ${info ? 'is not a whole suite' : 'does not exist'}`;
    throw bad(cause, "Give a project's folder, or a YAML file.");
  }
  const { root, includes } = scopeOf(path, info);
  const project = emptyProject(root);
  const problems = new Problems();
  const files: FileContents[] = [];
  const apiFiles = new Map<string, string>();
  let configFile: string | undefined;

  for (const file of await listFiles(project.root)) {
    const full = join(project.root, file);
    if (IMAGE.test(file)) addImage(project, file, full);
    if (!CSV.test(file) && !YAML.test(file)) continue;
    if (!includes(file)) continue;
    await problems.collect({ file, line: 1 }, async () => {
      const text = await readText(await host.locate(full));
      if (CSV.test(file)) return void files.push(readCsv(text, file, problems));
      const contents = readYaml(text, file, problems);
      files.push(contents);
      for (const data of contents.documents) {
        for (const [name, api] of readApis(data)) {
          if (apiFiles.has(name) && !isDeepStrictEqual(api, project.apis.get(name))) {
            const cause = `the API ${quote(name, 60)} is also defined in ${apiFiles.get(name)}`;
            throw bad(cause, 'Rename or remove one.');
          }
          apiFiles.set(name, file);
          project.apis.set(name, api);
        }
        if (!isConfigName(file) && !isConfig(data)) continue;
        if (configFile) project.notices.push(`${configFile} is the config, so ${file} is not`);
        else project.config = readConfig(data, project.notices);
        configFile ??= file;
      }
    });
  }
  mergeContents(project, files, problems);
  if (info.isDirectory() || isConfigName(basename(path)))
    project.notices.push(...(await flowsBesideSuite(root, host)));
  if (project.cases.length === 0 && problems.lines.length === 0) {
    const hint =
      'Add a flow, a CSV file headed test_case,test_step, or a YAML file with Test Cases.';
    problems.add(undefined, bad(`${quote(given, 200)} holds no test cases`, hint));
  }
  problems.throwIfAny(project.notices);
  return project;
}

/** A project's folder, and which files in it count. A suite in one file reads only the config beside it. */
function scopeOf(path: string, info: Stats): { root: string; includes: (file: string) => boolean } {
  const isAlone = info.isFile() && !isConfigName(basename(path));
  return {
    root: info.isFile() ? dirname(path) : path,
    includes: (file) => !isAlone || file === basename(path) || isConfigName(file),
  };
}

/**
 * A file in the root folder is listed first. Its bare name is its whole path, so no other file may
 * share it.
 */
function addImage({ images, root }: Project, file: string, full: string): void {
  const name = basename(file);
  const others = images.get(name) ?? [];
  if (others[0] !== join(root, name)) images.set(name, [...others, full]);
  images.set(file, [full]);
}

/** Where a project's reports go by default. It is found without loading the project. */
export async function projectReportFolder(
  given: string,
  host: HostAccess,
): Promise<string | undefined> {
  const path = await host.locate(given);
  const info = await stat(path).catch(() => undefined);
  if (!info) return undefined;
  const { root, includes } = scopeOf(path, info);
  for (const file of await listFiles(root).catch(() => [])) {
    if (!YAML.test(file) || !includes(file)) continue;
    const text = await host
      .locate(join(root, file))
      .then(readText)
      .catch(() => '');
    if (!isConfigName(file) && !/driver.?sources/i.test(text)) continue;
    return outputFolder(root, settingIn(text, 'execution.?output.?path'));
  }
  return outputFolder(root);
}

export const outputFolder = (root: string, output = 'execution_output'): string =>
  isAbsolute(output) ? output : join(root, output);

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
