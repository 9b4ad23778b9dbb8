import { flag } from '../define.ts';
import type { Tool } from '../tool.ts';

export function changesDevice({ effect }: Tool): boolean {
  return effect === 'input' || effect === 'change';
}

/** For `--approval model` alone. Otherwise there is no such argument for a model to be talked into. */
export function withConfirm(tool: Tool): Tool {
  if (!tool.irreversible) return tool;
  const confirm = flag.describe('After the preview, repeat the call with this set');
  return { ...tool, args: { ...tool.args, confirm } };
}
