import { serverVariables, settingsArgv } from '@thumbwright/settings';
import { JSON_FLAG, print, readArguments, serverCommand, type Command } from '../command.ts';
import { catalogueOf, withProfilesFor } from '../offer.ts';

const FLAGS = {
  write: { type: 'boolean' },
  skill: { type: 'boolean', default: true },
  ...JSON_FLAG,
} as const;

export const init: Command = {
  usage: '<client> [--write]',
  summary: "Print a client's MCP config and skill, or write them",
  help: () => [
    'Shared flags are passed on to the server. Without --profile, it gets dev.',
    '--no-skill leaves the skill out.',
  ],
  async run(argv) {
    const { settings, flags, positionals } = readArguments(argv, FLAGS, 1);
    // A mistyped profile is refused now, not when the client starts the server.
    const catalogue = await catalogueOf(withProfilesFor(settings));
    const shared = settingsArgv(argv, FLAGS);
    // A flag would outrank the profiles of the config file, so those are repeated in it.
    const profile = shared.includes('--profile')
      ? []
      : ['--profile', [...new Set(['dev', ...settings.profiles])].join(',')];
    // Claude Desktop starts its servers outside any project, where no APK could be named.
    const isRootless = positionals[0]?.toLowerCase() === 'claude-desktop' && !settings.hostRoot;
    const root = isRootless ? ['--host-root', process.cwd()] : [];
    const { runInit } = await import('../init/index.ts');
    const { skillFor } = await import('../init/skill.ts');
    const { shellCommand } = await import('../init/shell-command.ts');
    const result = await runInit({
      client: positionals[0],
      write: flags.write === true,
      skill: flags.skill ? skillFor(catalogue, shellCommand(shared), settings) : undefined,
      server: {
        ...serverCommand([...profile, ...root, ...shared]),
        reads: serverVariables(settings),
      },
      cwd: process.cwd(),
      env: process.env,
    });
    print(flags.json ? JSON.stringify(result) : result.text);
    return 0;
  },
};
