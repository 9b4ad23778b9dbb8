import { sep } from 'node:path';
import type { HostAccess } from '../host.ts';
import { findSource } from '../maestro/load/source.ts';
import { outputFolder, projectReportFolder } from '../project/load.ts';
import { settingIn } from '../project/setting-line.ts';
import { readText } from '../project/text.ts';

/**
 * Where the reports of flows or a suite go by default. It is found without loading them, since
 * broken ones have earlier reports to replace too. `config` is a file in place of the flows' own.
 */
export async function reportFolderOf(
  paths: string | string[],
  host: HostAccess,
  config?: string,
): Promise<string | undefined> {
  const all = [paths].flat();
  const find = (path: string): ReturnType<typeof findSource> =>
    findSource(path, host, config)
      .catch(() => findSource(path, host))
      .catch(() => undefined);
  const sources = await Promise.all(all.map(find));
  const [first] = sources;
  if (!first) return projectReportFolder(all[0] ?? '', host);
  const file = sources.find((source) => source?.config)?.config;
  const text =
    file &&
    (await host
      .locate(file)
      .then(readText)
      .catch(() => ''));
  // Over MCP nothing is written into a hidden folder, so reports go beside .maestro and not in it.
  const [outside = ''] = `${first.root}${sep}`.split(`${sep}.maestro${sep}`);
  return settingIn(text ?? '', 'testOutputDir') ?? outputFolder(outside);
}
