import type { HostAccess } from '../../host.ts';
import { loadWorkspace, type WorkspaceOptions } from '../load/workspace.ts';
import type { Workspace } from '../types.ts';

export function loadWorkspaces(
  paths: string[],
  host: HostAccess,
  options: WorkspaceOptions,
): Promise<Workspace | undefined> {
  if (paths.length > 1) throw new Error('several paths');
  return loadWorkspace(paths[0] ?? '', host, options);
}
