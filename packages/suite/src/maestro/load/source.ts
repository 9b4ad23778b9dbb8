// Decides what a path stands for: a flow, a workspace, or neither.
import { stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import { isConfigName } from '../../project/yaml.ts';
import { listed } from './findings.ts';
import { filesOf, kindOfFile, survey, YAML, type Kind } from './survey.ts';

export interface Source {
  /** An absolute folder. */
  root: string;
  /** The flow that was given by name. */
  only?: string;
  /** The absolute path of the config. */
  config?: string;
  kinds: Map<string, Kind>;
  /** The folder holds a `.maestro` folder besides. */
  hasHome?: boolean;
  notices: string[];
}

/** Where a project keeps its flows by custom. */
export const HOME = '.maestro';

export async function findSource(
  given: string,
  host: HostAccess,
  givenConfig?: string,
): Promise<Source | undefined> {
  const path = await host.locate(given);
  const info = await stat(path).catch(() => undefined);
  if (!info || (!info.isDirectory() && !YAML.test(path))) return undefined;
  const config = givenConfig === undefined ? undefined : await locateConfig(givenConfig, host);
  if (info.isDirectory()) return inFolder(path, host, config);

  const [root, name, kind] = [dirname(path), basename(path), await kindOfFile(path, host)];
  if (kind === 'config') return inFolder(root, host, config ?? path);
  if (kind === 'other' && isConfigName(name)) return inFolder(root, host, config);
  if (!['flow', 'header', 'blank'].includes(kind)) return undefined;
  return { root, only: name, config, kinds: new Map(), notices: [] };
}

async function locateConfig(given: string, host: HostAccess): Promise<string> {
  const path = await host.locate(given);
  if ((await stat(path).catch(() => undefined))?.isFile()) return path;
  throw bad(`there is no config ${quote(given, 200)}`, 'Check the path.');
}

/** A folder with test cases is a keyword suite, unless a config of Maestro's was asked for. */
async function inFolder(
  root: string,
  host: HostAccess,
  config?: string,
  isHome = false,
): Promise<Source | undefined> {
  const home = isHome ? undefined : await homeIn(root, host);
  // A project with its flows in .maestro may be too large to look through.
  const kinds = await survey(root, host).catch((error: unknown) => {
    if (!home) throw error;
    return new Map<string, Kind>();
  });
  const isBlank = kinds.size > 0 && [...kinds.values()].every((kind) => kind === 'blank');
  const isMaestros = isBlank || config !== undefined || filesOf(kinds, 'flow', 'header').length > 0;
  const own = ['config.yaml', 'config.yml'].filter((name) => kinds.has(name));
  const hasConfig = own.some((name) => kinds.get(name) === 'config');
  if (!isMaestros && !hasConfig && !home) return undefined;

  const cases = filesOf(kinds, 'cases');
  for (const file of filesOf(kinds, 'table'))
    if ((await kindOfFile(join(root, file), host)) === 'cases') cases.push(file);
  if (cases.length > 0 && config === undefined) return undefined;

  const flows = filesOf(kinds, 'flow');
  const isHere = hasConfig || flows.some((file) => !file.includes('/'));
  if (home && !isHere) {
    const source = await inFolder(home, host, config, true);
    if (flows.length > 0) source?.notices.push(`only ${HOME} is run, and not ${listed(flows)}`);
    if (source) return source;
  }
  if (!isMaestros && !hasConfig) return undefined;

  const notices: string[] = [];
  const keywords = [...cases, ...filesOf(kinds, 'keywords')];
  if (keywords.length > 0)
    notices.push(`these are parts of a keyword suite, and are not run: ${listed(keywords)}`);
  if (config === undefined && own.length > 1)
    notices.push(`${own[0]} is the config, so ${own[1]} is not`);
  return {
    root,
    config: config ?? (own[0] && join(root, own[0])),
    kinds,
    hasHome: home !== undefined,
    notices,
  };
}

/** What to say of the flows in a keyword suite's folder. */
export async function flowsBesideSuite(root: string, host: HostAccess): Promise<string[]> {
  const home = await stat(join(root, HOME)).catch(() => undefined);
  const flows = [
    ...(home?.isDirectory() ? [HOME] : []),
    ...filesOf(await survey(root, host), 'flow'),
  ];
  const hint = 'Run one by its name, or all from a folder of their own';
  return flows.length > 0
    ? [`a keyword suite does not run Maestro's flows: ${listed(flows)}. ${hint}`]
    : [];
}

async function homeIn(root: string, host: HostAccess): Promise<string | undefined> {
  const info = await stat(join(root, HOME)).catch(() => undefined);
  return info?.isDirectory() ? host.locate(join(root, HOME)) : undefined;
}
