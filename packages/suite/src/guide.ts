// What an agent reads to write a suite.
import { GROUPS } from './keywords/index.ts';
import { AREA } from './keywords/keyword.ts';

export function keywordGuide(): string {
  const groups = Object.entries(GROUPS).map(([title, keywords]) => {
    const lines = keywords.map(({ name, signature, description }) => {
      const params = signature.replace(AREA, 'AREA');
      return `- **${name}**${params && ` \`${params}\``}: ${description}`;
    });
    return `## ${title}\n\n${lines.join('\n')}`;
  });
  return `# Keywords

Parameters go in order, or by name as \`name=value\`. \`a?\` is optional, \`b=1\` has a default, \`c...\` takes the
remaining cells, and those after \`*\` go only by name (\`c...\` there any number of times). \`AREA\` is \`${AREA}\`,
in percent of the display. \`index\` counts from 0, timeouts are in seconds, \`variable\` stores the result, and
\`event_name\` is accepted and not used.

${groups.join('\n\n')}
`;
}

export const FORMAT_GUIDE = `# Suite format

A suite is a folder in the optics project format. CSV files are told apart by their headers, in any subfolder.
Its keywords are in thumbwright://keywords.

| Header | Each row |
| --- | --- |
| test_case,test_step | A case, and a module that it runs |
| module_name,module_step,param_1,… | A module, a keyword (or another module) and its cells |
| Element_Name,Element_ID,Element_ID_2,… | A locator or value. More columns and repeated rows are fallbacks |
| error_code,match_string,description,severity | Text that fails a case if it is on the screen at the end |

Or one YAML file:

\`\`\`yaml
Test Cases:
  - Sign in: [Open, Submit]
Modules:
  - Open:
      - Launch App com.example.app
  - Submit:
      - Enter Text \${email} ann@example.com
      - Enter Text Password \${password}
      - Press Element "Sign in"
      - Assert Presence Welcome timeout=10
Elements:
  email: ['id:email', Email]
  password: '@:ENV:SUITE_PASSWORD'
\`\`\`

- \`\${name}\` is replaced as a whole cell, and anywhere in expressions, queries, API definitions and the JSON of Call Tool.
- Empty cells are dropped, so skip a parameter by naming the later ones. In CSV, \\n is a line end and \\\\ a backslash.
- \`@:text\` is a secret, \`@:ENV:NAME\` a secret from the environment, and \`literal:"…"\` a JSON string taken as it is.
- In YAML, quote a cell with spaces or a # in it, and name an optional cell that follows unquoted text.
- A label matches whole. A step fails on a disabled element, and on several matches unless it has \`index=\`.
- Locators: a label, \`text=\`, \`contains=\`, \`text_only:\` (OCR), \`id:\`, XPath, \`css=\`, \`icon=\`, \`play.png\` (a picture in
  the project), \`android.widget.Button\`, or \`target:\` before any target of the tools. Never use refs: they end with the session.
- A case with "setup" or "teardown" in its name runs around each case; with "suite" too, once on each device.
- config.yaml may hold driver_sources, text_detection, include, exclude, execution_output_path, ai_self_heal, api, fail_on_errors and ignore_errors.
- An exception that the app logs fails its case. fail_on_errors is exceptions, all (console.error too) or none; ignore_errors lists parts of known ones.
- Call Tool compare_screenshot fails without its baseline: record it with run_suite update_baselines=true.
- Check it with run_suite dry_run=true. Reports go to execution_output.
`;
