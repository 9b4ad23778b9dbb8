// Tells flows from keyword suites and from other files. It goes by the look of the text, since a
// file that does not parse must still get the error of its own kind.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad, Problems } from '../../problems.ts';
import { CSV, readCsv } from '../../project/csv.ts';
import { isConfigName, readYaml } from '../../project/yaml.ts';
import { isCommandName } from './commands.ts';
import { CONFIG_KEYS } from './config.ts';
import { readable } from './files.ts';
import { listed } from './findings.ts';

/** `cases` holds a keyword suite's test cases, and `keywords` another part of such a suite. */
export type Kind = 'flow' | 'config' | 'cases' | 'keywords' | 'blank' | 'other';

export const YAML = /\.ya?ml$/i;
const MAX_ENTRIES = 20_000;
/** What tools leave in a folder, and the files that macOS adds to an archive. */
const SKIPPED = /^(\._|(\.git|node_modules|execution_output|__MACOSX)$)/;
const APP = /^ {0,4}["'{]*(app[ _-]?id)["']?\s*:/im;
const HEADER = /^["']?(url|name|tags|env|onFlowStart|onFlowComplete)["']?\s*:/m;
const SECTION = /^["']?(test.?cases?|modules|elements|api|collections|driver.?sources)["']?\s*:/im;

export function kindOf(text: string, file: string): Kind {
  if (CSV.test(file))
    return holdsCases(() => readCsv(text, file, new Problems())) ? 'cases' : 'keywords';
  if (holdsCases(() => readYaml(text, file, new Problems()))) return 'cases';
  const content = text.replace(/^[ \t]*#.*\n?/gm, '').trim();
  const [, afterHeader] = content.split(/\n---.*/);
  const hasList = afterHeader !== undefined && /^\s*(-|$)/.test(afterHeader);
  const isConfig = isConfigName(basename(file));
  if (!isConfig && APP.test(content) && afterHeader !== undefined) return 'flow';
  if (SECTION.test(content)) return 'keywords';
  const keys = Array.from(content.matchAll(/^["']?(\w+)["']?\s*:/gm), ([, key = '']) => key);
  const configKeys = keys.filter((key) => CONFIG_KEYS.includes(key));
  if (isConfig) return configKeys.length > 0 ? 'config' : 'other';
  if (content === '') return 'blank';
  const items = Array.from((afterHeader ?? content).matchAll(afterHeader ? ANY_ITEM : TOP_ITEM));
  if (items.some(([, name = '']) => isCommandName(name))) return 'flow';
  if (afterHeader === undefined && keys.length > 0 && configKeys.length === keys.length)
    return 'config';
  return /^appId\s*:/m.test(content) || (hasList && HEADER.test(content)) ? 'flow' : 'other';
}

const TOP_ITEM = /^- *["']?(\w+)/gm;
const ANY_ITEM = /^[ \t]*- *["']?(\w+)/gm;

function holdsCases(read: () => { cases: ReadonlyMap<string, unknown> }): boolean {
  try {
    return read().cases.size > 0;
  } catch {
    return false;
  }
}

/** A file that cannot be read is of no kind. If it is to run, reading it again says why. */
export function kindOfFile(path: string, host: HostAccess): Promise<Kind> {
  return host
    .locate(path)
    .then(readable)
    .then((text) => kindOf(text, path))
    .catch(() => 'other');
}

/** The kind of each YAML and CSV file under a folder, by its path from there, in order of name. */
export async function survey(root: string, host: HostAccess): Promise<Map<string, Kind>> {
  const files: string[] = [];
  const folders = [''];
  let count = 0;
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter(({ name }) => !SKIPPED.test(name))) {
      // A hidden folder may be large, and is no part of a keyword suite.
      if (entry.isDirectory() && !entry.name.startsWith('.'))
        folders.push(`${folder}${entry.name}/`);
      else if (!entry.isDirectory() && (YAML.test(entry.name) || CSV.test(entry.name)))
        files.push(folder + entry.name);
    }
    count += entries.length;
    if (count > MAX_ENTRIES) {
      const cause = `${quote(root, 200)} holds over ${MAX_ENTRIES} files`;
      throw bad(cause, "Name the suite's own folder.");
    }
  }
  const kinds = new Map<string, Kind>();
  for (const file of files.sort()) kinds.set(file, await kindOfFile(join(root, file), host));
  return kinds;
}

export const filesOf = (kinds: Map<string, Kind>, ...wanted: Kind[]): string[] =>
  [...kinds].filter(([, kind]) => wanted.includes(kind)).map(([file]) => file);

/** For a keyword suite whose folder also holds flows. */
export const flowsNotRun = (files: string[]): string =>
  `this is a keyword suite, so its Maestro flows are not run: ${listed(files)}. Run them by name, or from a folder of their own`;
