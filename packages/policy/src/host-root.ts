import { lstat, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import paths from 'node:path';
import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import { denied } from './denied.ts';
import { isWithin, spellingFault } from './host-path.ts';

/** MCP clients, git and Node take settings and code from these, so a write could lift the policy. */
const CONFIG_NAME = /^(\..*|node_modules|opencode\.jsonc?)$/i;

/** The one folder on this machine whose files a tool may name. Relative paths start from it. */
export class HostRoot {
  readonly #root: string;
  readonly #excluded: readonly string[];

  /** `excluded` lists files and folders that stay out of reach even when they lie in the root. */
  constructor(root: string, excluded: readonly string[] = []) {
    this.#root = paths.resolve(root);
    this.#excluded = excluded;
  }

  /** The real path of a file that exists. */
  async readable(given: string): Promise<string> {
    const path = await this.locate(given);
    const info = await stat(path).catch(() => undefined);
    if (info?.isFile()) return path;
    const hint = `Name a file; a relative path starts from ${this.#root}.`;
    throw info
      ? badArgument(`${quote(given, 200)} is not a file`, hint)
      : new ThumbwrightError('NOT_FOUND', `there is no file ${quote(given, 200)}`, hint);
  }

  /** The real path of a file that may be created or replaced. Its folder may not exist yet. */
  async writable(given: string): Promise<string> {
    const path = await this.locate(given);
    const names = paths.relative(await this.#realRoot(), path).split(paths.sep);
    const configName = names.find((name) => CONFIG_NAME.test(name));
    if (configName !== undefined) {
      const cause = `${quote(configName, 80)} is never written to, as programs take settings from such places`;
      throw denied(cause, 'Choose a path with no hidden name in it, outside node_modules.');
    }
    const info = await stat(path).catch(() => undefined);
    if (!info || info.isFile()) return path;
    const cause = `${quote(given, 200)} is not a file`;
    throw badArgument(cause, 'Give a path that ends in a file name.');
  }

  /** Where a path really leads, whether or not anything is there. */
  async locate(given: string): Promise<string> {
    const root = await this.#realRoot();
    const hint = `Give a path under ${root}, or ask the operator to change --host-root.`;
    const refusal = (fault: string): Error => denied(`${quote(given, 200)} ${fault}`, hint);
    const fault = spellingFault(given, root, paths);
    if (fault) throw refusal(fault);
    const path = await resolveLinks(paths.resolve(root, given));
    if (path === undefined) throw refusal('goes through a broken link');
    if (!isWithin(root, path, paths)) throw refusal('is outside the host root');
    for (const each of this.#excluded) {
      const excluded = (await resolveLinks(paths.resolve(each))) ?? each;
      // Case is ignored: on macOS a folder that does not exist yet can be made in another case.
      if (isWithin(excluded.toLowerCase(), path.toLowerCase(), paths)) {
        throw denied(`${quote(given, 200)} is among Thumbwright's own files`, 'Use another path.');
      }
    }
    return path;
  }

  async #realRoot(): Promise<string> {
    const hint = 'Ask the operator to set --host-root to a project folder.';
    const root = await realpath(this.#root).catch(() => {
      throw new ThumbwrightError('BAD_CONFIG', `the host root ${this.#root} does not exist`, hint);
    });
    // Desktop clients start their servers in / or in the home directory.
    const home = await realpath(homedir()).catch(homedir);
    if (paths.dirname(root) !== root && !isWithin(root, home, paths)) return root;
    throw denied(`${root} is too wide to be the host root, so no file can be named`, hint);
  }
}

/** Resolves the links in as much of a path as exists. Undefined when one leads nowhere. */
async function resolveLinks(path: string): Promise<string | undefined> {
  try {
    return await realpath(path);
  } catch {
    const parent = paths.dirname(path);
    if (parent === path) return path;
    if (await lstat(path).catch(() => undefined)) return undefined;
    const real = await resolveLinks(parent);
    return real && paths.join(real, paths.basename(path));
  }
}
