// Reads a workspace's config.yaml.
import { basename } from 'node:path';
import type { HostAccess } from '../../host.ts';
import type { ErrorRules } from '../../project/types.ts';
import { ERROR_KEYS, readErrorRules } from './error-rules.ts';
import { readYamlText } from './files.ts';
import type { Findings } from './findings.ts';
import { Settings } from './settings.ts';
import { parseYaml, type Node, type Scalar } from './yaml.ts';

const CLOUD_KEYS = ['baselineBranch', 'notifications', 'disableRetries'];
const KEYS = [
  'flows',
  'includeTags',
  'excludeTags',
  'executionOrder',
  'testOutputDir',
  'platform',
  ...ERROR_KEYS,
];
export const CONFIG_KEYS = [...KEYS, ...CLOUD_KEYS];

export interface Config {
  /** Globs. */
  flows?: Scalar[];
  includeTags: string[];
  excludeTags: string[];
  flowsOrder: Scalar[];
  continueOnFailure: boolean;
  output?: string;
  disableAnimations: boolean;
  errorRules: ErrorRules;
}

/** Without a path it gives the defaults. */
export async function readConfig(
  path: string | undefined,
  host: HostAccess,
  findings: Findings,
): Promise<Config> {
  let documents: Node[] = [];
  if (path !== undefined) {
    const file = basename(path);
    await findings.collect({ file, line: 1 }, async () => {
      documents = parseYaml(await readYamlText(path, host), file, findings) ?? [];
    });
  }
  const [first, second] = documents;
  if (first && first.kind !== 'map')
    findings.refuse(
      first.at,
      'the config is not keys with values',
      'Write lines such as "flows: [a.yaml]".',
    );
  if (second) findings.notice(second.at, 'what follows --- is not read, as in Maestro');
  const settings = new Settings(first?.kind === 'map' ? first : undefined, findings);
  settings.checkKeys(KEYS, CLOUD_KEYS);
  for (const key of CLOUD_KEYS) {
    const node = settings.node(key);
    if (node) findings.notice(node.at, `${key} is for Maestro Cloud, and is not read`);
  }
  const order = settings.section('executionOrder');
  order.checkKeys(['continueOnFailure', 'flowsOrder']);
  const platform = settings.section('platform');
  platform.checkKeys(['android', 'ios']);
  const ios = platform.node('ios');
  if (ios) findings.notice(ios.at, 'the settings for iOS are not read');
  const android = platform.section('android');
  android.checkKeys(['disableAnimations']);
  const tags = (key: string): string[] => settings.list(key, true)?.map(({ text }) => text) ?? [];
  return {
    flows: settings.list('flows', true),
    includeTags: tags('includeTags'),
    excludeTags: tags('excludeTags'),
    flowsOrder: order.list('flowsOrder') ?? [],
    continueOnFailure: order.flag('continueOnFailure') ?? true,
    output: settings.text('testOutputDir'),
    disableAnimations: android.flag('disableAnimations') ?? false,
    errorRules: readErrorRules(settings, findings),
  };
}
