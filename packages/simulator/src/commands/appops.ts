import { fail, service, type Command } from '../shell/command.ts';
import { mockLocationOps } from './location.ts';
import { userIn } from './users.ts';

const ALL_FILES = 'MANAGE_EXTERNAL_STORAGE';

/** Only the uid's mode is kept, which is the one that Settings changes. */
function allFilesOp(sets: boolean): Command {
  return (args, { phone, out, err }) => {
    const [name, , mode] = args.slice(args.indexOf(ALL_FILES) - 1);
    const user = userIn(args, phone) ?? 0;
    const state = phone.packages.find(name)?.users.find(({ id }) => id === user);
    if (!state) return fail(err, 255, `Error: No UID for ${name} in user ${user}`);
    if (!sets) {
      const { allFiles } = state;
      out(
        allFiles
          ? `Uid mode: ${ALL_FILES}: ${allFiles}\n`
          : 'No operations.\nDefault mode: default\n',
      );
    } else if (!args.includes('--uid')) {
      return fail(err, 255, "Error: the simulator keeps only a uid's mode");
    } else if (!/^(allow|ignore|deny|default|foreground)$/.test(mode ?? '')) {
      return fail(err, 255, `Error: Mode ${mode} is not valid`);
    } else state.allFiles = mode === 'default' ? undefined : mode;
    return 0;
  };
}

const allFilesOps = service({ get: allFilesOp(false), set: allFilesOp(true) });

export const appops: Command = (args, context) =>
  (args.includes(ALL_FILES) ? allFilesOps : mockLocationOps)(args, context);
