import { denied, splitCommand } from '@thumbwright/policy';
import { deviceTool, whole, type Profile } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf } from '../shared.ts';
import { reportOutput } from './output.ts';

const TAKES_PACKAGES = /^(am|appops|cmd|dumpsys|pidof|pm)$/;
const PACKAGE = /^(?!android\.(intent|permission)\.)[a-z]\w*(\.\w+)+(\/|$)/i;

const run = deviceTool({
  name: 'shell',
  description:
    'Run one allowlisted command on the device; by default those that only read, such as getprop, dumpsys, pm list or ls. Quotes work; pipes, globs and variables do not.',
  effect: 'change',
  args: {
    command: z.string().max(4000),
    filter: z.string().max(200).optional().describe('Keep the lines that contain this, any case'),
    timeout_ms: whole(1, 600_000).optional().describe('Default 15000'),
  },
  permit({ command }, { shell, allowApps, points }) {
    if (shell.judge(command).standing === 'read_only' || (points && allowApps.length === 0)) return;
    const cause =
      'with --allow-app or --no-points, shell runs only the built-in commands that read';
    throw denied(cause, 'Use another tool.');
  },
  apps({ command }) {
    const [program = '', ...words] = splitCommand(command);
    const named = TAKES_PACKAGES.test(program) ? words.filter((word) => PACKAGE.test(word)) : [];
    return named.length > 0 ? named : undefined;
  },
  irreversible({ command }, { shell }) {
    const { argv, standing } = shell.judge(command);
    return standing === 'needs_approval' ? `run the command ${JSON.stringify(argv)}` : undefined;
  },
  async run({ command, filter, timeout_ms: timeoutMs }, context) {
    const argv = splitCommand(command);
    const phone = await adbOf(context);
    const result = await phone.shell(argv, { signal: context.signal, timeoutMs });
    return reportOutput(argv, result, filter);
  },
});

export const shell: Profile = { name: 'shell', tools: [run] };
