import { asError, badArgument, formatError, quote } from '@thumbwright/core';
import { settingsHelp } from '../help.ts';
import { loadSettings, type LoadOptions } from '../load.ts';
import { serverVariables } from '../server-variables.ts';
import type { Settings } from '../table.ts';
import { exitCodeOf } from './exit.ts';

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  'list-tools': { type: 'boolean' },
} as const;

export interface ServerMain extends Pick<LoadOptions<typeof FLAGS>, 'program' | 'defaults'> {
  name: string;
  version: string;
  about: string;
  listTools(settings: Settings): Promise<unknown>;
  serve(settings: Settings): Promise<void>;
}

/** The command line that both servers have. It sets the exit code of a start that fails. */
export async function runServer(server: ServerMain): Promise<void> {
  const { name, version, about, program, defaults } = server;
  const print = (text: string): void => void process.stdout.write(`${text}\n`);
  // Older versions of Gemini CLI pass an unset variable as the reference that `init` wrote for it.
  for (const [variable, value] of Object.entries(process.env))
    if (value === `\${${variable}}`) delete process.env[variable];
  try {
    const options = { argv: process.argv.slice(2), env: process.env, program, defaults };
    const { settings, flags, positionals } = loadSettings({ ...options, flags: FLAGS });
    const own = '--list-tools prints the tools as JSON; --version prints the version.';
    const head = [`Usage: ${name} [flags]`, '', about, own, ''];
    if (flags.help) return print([...head, ...settingsHelp(program)].join('\n'));
    if (flags.version) return print(version);
    if (positionals[0] !== undefined) {
      const cause = `${quote(positionals[0], 40)} is not a flag`;
      throw badArgument(cause, 'See --help.');
    }
    if (flags['list-tools'])
      return print(JSON.stringify(await server.listTools(settings), undefined, 2));
    // Gemini CLI passes an unset variable as an empty one, which programs that we start would obey:
    // with an empty XAUTHORITY, a browser does not look for ~/.Xauthority.
    for (const variable of serverVariables(settings))
      if (process.env[variable] === '') delete process.env[variable];
    await server.serve(settings);
  } catch (thrown) {
    const error = asError(thrown);
    process.stderr.write(`${formatError(error)}\n`);
    process.exitCode = exitCodeOf(error.code);
  }
}
