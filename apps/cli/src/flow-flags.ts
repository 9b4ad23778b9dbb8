// The flags of `run` that people know from `maestro test`.
import { badArgument } from '@thumbwright/core';

const REPORTS = 'Every run writes junit.xml and report.html: name their folder with --out DIR.';
const NO_NEED = 'Leave it out.';
const NO_AI = 'Leave it out. The AI commands use the vision provider of Thumbwright.';

/** What to write in place of each flag that only Maestro has. */
const INSTEAD: Record<string, string> = {
  '--format': REPORTS,
  '--output': REPORTS,
  '--test-output-dir': REPORTS,
  '--debug-output': REPORTS,
  '--flatten-debug-output': REPORTS,
  '--test-suite-name': 'Leave it out: the suite is named after its folder or its flow.',
  '--shard-split': 'Spread the flows with --devices A,B or --devices all.',
  '--shards': 'Spread the flows with --devices A,B or --devices all.',
  '-s': 'Spread the flows with --devices A,B or --devices all, or name one with --device.',
  '--shard-all': 'Run once for each device, with --device ID and an --out of its own.',
  '--udid': 'Name the device with --device.',
  '--continuous': 'Run it again after each change.',
  '-c': 'Run it again after each change.',
  '--platform': 'Leave it out: flows run on Android.',
  '-p': 'Leave it out: flows run on Android.',
  '--analyze': NO_AI,
  '--api-url': NO_AI,
  '--api-key': NO_AI,
  '--headless': NO_NEED,
  '--screen-size': NO_NEED,
  '--reinstall-driver': NO_NEED,
  '--no-reinstall-driver': NO_NEED,
  '--apple-team-id': NO_NEED,
  '--no-ansi': NO_NEED,
};

const flagsIn = (argv: string[]): string[] =>
  argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;

export function refuseMaestroFlags(argv: string[]): void {
  for (const word of flagsIn(argv)) {
    const [flag = ''] = word.split('=');
    const hint = flag.startsWith('-') ? INSTEAD[flag] : undefined;
    if (hint) throw badArgument(`${flag} is a flag of Maestro's`, hint);
  }
}

/** Every command takes `--config` for Thumbwright's own settings, which are JSON. A YAML file is the flows'. */
export function withFlowConfig(argv: string[]): string[] {
  const count = flagsIn(argv).length;
  return argv.map((word, at) => {
    const file = word === '--config' ? argv[at + 1] : /^--config=(.*)/s.exec(word)?.[1];
    return at < count && /\.ya?ml$/i.test(file ?? '') ? word.replace('--', '--flow-') : word;
  });
}

/** The last value of a name wins. An error never quotes the word, which may be a secret. */
export function variablesOf(pairs: string[]): Record<string, string> {
  const entries = pairs.map((pair, at): [string, string] => {
    // Node leaves the first = of `-e=KEY=VALUE` in the value.
    const [, name, value = ''] = /^=?([^=\s]+)=(.*)$/s.exec(pair) ?? [];
    if (name !== undefined) return [name, value];
    throw badArgument(`variable ${at + 1} of -e is not KEY=VALUE`, 'Write it as in -e USER=ann.');
  });
  return Object.fromEntries(entries);
}

/** An empty value, as from an unset variable of a CI job, filters nothing. */
export function commaList(values: string[] = []): string[] | undefined {
  const items = values
    .flatMap((value) => value.split(',').map((item) => item.trim()))
    .filter(Boolean);
  return items.length > 0 ? items : undefined;
}
