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

/**
 * `header` has an `appId` and no commands, as other tools' settings do too. `cases` holds a keyword
 * suite's test cases, and `keywords` another part of such a suite. A `table` is a CSV file that
 * has not been read, which few decisions need.
 */
export type Kind =
  'flow' | 'header' | 'config' | 'cases' | 'keywords' | 'table' | 'blank' | 'other';

export const YAML = /\.ya?ml$/i;
const MAX_ENTRIES = 100_000;
/** What tools leave in a folder, and the files that macOS adds to an archive. */
const SKIPPED = /^(\._|(\.git|node_modules|venv|execution_output|__MACOSX)$)/;
const APP = /^ {0,4}["'{]{0,2}app[ _-]?id["']? *:/im;
const SECTION = /^["']?(test.?cases?|modules|elements|api|collections|driver.?sources)["']? *:/im;
/** The other keys of a config, such as `notifications`, are those of many tools. */
const CONFIG =
  /^["']?(flows|(in|ex)cludeTags|executionOrder|testOutputDir)["']? *:|^ +(android|ios):/m;
const TOP_KEY = /^["']?(\w+)["']? *:/gm;
const TOP_ITEM = /^- *["']?(\w+)/gm;

function kindOf(text: string, file: string): Kind {
  if (CSV.test(file))
    return holdsCases(() => readCsv(text, file, new Problems())) ? 'cases' : 'keywords';
  const content = text.replace(/^[ \t]*#.*\n?/gm, '').trim();
  const [, body] = content.split(/\n---.*/);
  if (/test.{0,20}case/i.test(content) && holdsCases(() => readYaml(text, file, new Problems())))
    return 'cases';
  const isConfig = isConfigName(basename(file));
  if (!isConfig && APP.test(content) && body !== undefined) return 'flow';
  if (SECTION.test(content)) return 'keywords';
  if (isConfig) return CONFIG.test(content) ? 'config' : 'other';
  if (content === '') return 'blank';
  const names = (pattern: RegExp): string[] =>
    Array.from(content.matchAll(pattern), ([, name = '']) => name);
  const [keys, items] = [names(TOP_KEY), names(TOP_ITEM)];
  if (body === undefined && keys.length > 0 && keys.every((key) => CONFIG_KEYS.includes(key)))
    return 'config';
  if (body !== undefined && keys.length > 0 && /^\s*(-|$)/.test(body)) return 'flow';
  if (items.some((name) => isCommandName(name))) return 'flow';
  return /^appId *:/m.test(content) ? 'header' : 'other';
}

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

/**
 * The kind of each YAML and CSV file under a folder, by its path from there, in order of name.
 * Hidden folders may be large, and are no part of a keyword suite.
 */
export async function survey(
  root: string,
  host: HostAccess,
  withHidden = false,
): Promise<Map<string, Kind>> {
  const files: string[] = [];
  const folders = [''];
  let count = 0;
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter(({ name }) => !SKIPPED.test(name))) {
      if (entry.isDirectory() && (withHidden || !entry.name.startsWith('.')))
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
  for (const file of files.sort())
    kinds.set(file, CSV.test(file) ? 'table' : await kindOfFile(join(root, file), host));
  return kinds;
}

export const filesOf = (kinds: Map<string, Kind>, ...wanted: Kind[]): string[] =>
  [...kinds].filter(([, kind]) => wanted.includes(kind)).map(([file]) => file);
