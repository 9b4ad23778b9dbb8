// What an agent reads to write a flow.
import { COMMANDS } from './commands/index.ts';
import { keysAt } from './load/schema-keys.ts';
import { SELECTOR_KEYS } from './selector.ts';
import type { CommandType } from './types.ts';

const OF_SELECTOR = Object.keys(SELECTOR_KEYS);

function lineOf({ name, args, shorthand }: CommandType): string {
  const keys = keysAt(args, []);
  const hasSelector = OF_SELECTOR.every((key) => keys.includes(key));
  const own = keys.filter((key) => !hasSelector || !OF_SELECTOR.includes(key));
  const marked = own.map((key) => (key === shorthand ? `${key}*` : key));
  const block = /^(runFlow|repeat|retry)$/.test(name) ? ['commands'] : [];
  const all = [...(hasSelector ? ['SELECTOR'] : []), ...marked, ...block];
  return all.length > 0 ? `- ${name}: ${all.join(', ')}` : `- ${name}`;
}

export const flowGuide = (): string => `# Flow format

A flow is a YAML file in Maestro's format, and keeps Maestro's meaning.

\`\`\`yaml
appId: com.example.app
tags: [smoke]
---
- launchApp
- tapOn: Email
- inputText: ann@example.com
- tapOn: { id: password }
- inputText: \${PASSWORD}
- runFlow:
    when: { visible: Accept cookies }
    commands:
      - tapOn: Accept
- tapOn: Sign in
- assertVisible: Welcome.*
\`\`\`

- The header may also hold name, env, properties, onFlowStart and onFlowComplete.
- A folder runs the flows at its top. Its config.yaml may hold flows (globs), includeTags, excludeTags, executionOrder, testOutputDir, fail_on_errors and ignore_errors.
- \`\${…}\` is JavaScript. It sees the header's env, \`env\` of run_suite, and \`output\`, which scripts fill. Give secrets in \`env\` of run_suite.
- A SELECTOR is a text, or has ${OF_SELECTOR.join(', ')}. text and id are regular expressions that match whole, in any letter case. Of several matches one is chosen, with a warning: give index.
- display, template (an image beside the flow), drawnText (OCR) and target (any target of the tools) are not in Maestro. Never use refs: they end with the session.
- \`when\` and \`while\` take visible, notVisible, true and platform.
- Every command takes label and optional, which turns a miss into a warning.
- A crash of the app fails its flow, and so does an exception that it logs.
- Check it with run_suite dry_run=true. Reports go to execution_output.

## Commands and their keys

A plain value stands for the key with a *, as in \`inputText: Hello\`. Times are in milliseconds.

${COMMANDS.map(lineOf).join('\n')}
`;
