import { hostTool, type Resource } from '@thumbwright/runtime';
import { observe } from '../core/observe.ts';
import { readSource, takePicture } from './helpers.ts';

function guide(name: string, description: string, text: () => Promise<string>): Resource {
  const run = async (): Promise<{ lines: string[] }> => ({ lines: [await text()] });
  const tool = hostTool({ name: 'read_guide', description, effect: 'read', args: {}, run });
  return {
    uri: `thumbwright://${name}`,
    name,
    description,
    mimeType: 'text/markdown',
    call: { tool, args: {} },
  };
}

function view(
  name: string,
  description: string,
  mimeType: string,
  call: Resource['call'],
): Resource {
  return { uri: `thumbwright://session/${name}`, name, description, mimeType, call };
}

export const resources: Resource[] = [
  guide('keywords', 'Every suite keyword and its parameters', async () =>
    (await import('@thumbwright/suite')).keywordGuide(),
  ),
  guide(
    'project-format',
    'How to write a suite',
    async () => (await import('@thumbwright/suite')).FORMAT_GUIDE,
  ),
  view(
    'elements',
    'What is on the screen now. With several devices, add ?device=ID',
    'application/json',
    {
      tool: observe,
      args: { format: 'json' },
    },
  ),
  view('source', "The screen's tree, for writing XPath", 'application/xml', {
    tool: readSource,
    args: {},
  }),
  view('screenshot', 'The screen now', 'image/jpeg', { tool: takePicture, args: {} }),
];
