import { deviceTool, hostTool, type DeviceTool, type Resource } from '@thumbwright/runtime';
import { observe } from '../core/observe.ts';
import { maskedScreenshot, maskedTree } from './captures.ts';

const loadSuite = (): Promise<typeof import('@thumbwright/suite')> => import('@thumbwright/suite');

function guide(name: string, description: string, text: () => Promise<string>): Resource {
  const run = async (): Promise<{ lines: string[] }> => ({ lines: [await text()] });
  const tool = hostTool({ name: 'read_guide', description, effect: 'read', args: {}, run });
  const uri = `thumbwright://${name}`;
  return { uri, name, description, mimeType: 'text/markdown', call: { tool, args: {} } };
}

function view(
  name: string,
  description: string,
  mimeType: string,
  call: Resource['call'],
): Resource {
  return { uri: `thumbwright://session/${name}`, name, description, mimeType, call };
}

/** A resource's content is the reply to a call. `name` is what the trace shows for it. */
function reading(name: string, run: DeviceTool['run']): Resource['call'] {
  return { tool: deviceTool({ name, description: '', effect: 'read', args: {}, run }), args: {} };
}

export const resources: Resource[] = [
  guide('keywords', 'Every suite keyword and its parameters', async () =>
    (await loadSuite()).keywordGuide(),
  ),
  guide('project-format', 'How to write a suite', async () => (await loadSuite()).FORMAT_GUIDE),
  guide('flow-format', 'How to write a Maestro flow', async () => (await loadSuite()).flowGuide()),
  view(
    'elements',
    'What is on the screen now. With several devices, add ?device=ID',
    'application/json',
    { tool: observe, args: { format: 'json' } },
  ),
  view(
    'source',
    "The screen's tree, for writing XPath",
    'application/xml',
    reading('read_source', async (_, context) => ({
      lines: [(await loadSuite()).pageSourceXml(await maskedTree(context))],
    })),
  ),
  view(
    'screenshot',
    'The screen now',
    'image/jpeg',
    reading('take_picture', async (_, context) => ({ image: await maskedScreenshot(context) })),
  ),
];
