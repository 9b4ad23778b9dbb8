import type { Command } from '../shell/command.ts';

/** Renames one file, over any that has the new name. */
export const mv: Command = (args, { phone: { files }, err }) => {
  const [from = '', to = ''] = args.filter((arg) => !arg.startsWith('-'));
  const data = files.read(from);
  if (data && (from === to || (files.write(to, data) && files.remove(from)))) return 0;
  err(`mv: bad '${from}': ${data ? 'Permission denied' : 'No such file or directory'}\n`);
  return 1;
};
