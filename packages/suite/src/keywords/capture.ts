import { pageSourceXml } from '../report/markup.ts';
import type { Arguments } from '../step/arguments.ts';
import type { StepContext } from '../step/context.ts';
import { locate } from '../step/targets.ts';
import { AREA, type Keyword } from './keyword.ts';

/** The roles for each filter of optics, the test framework whose suite format we read. */
const FILTERS = new Map([
  ['buttons', /button|switch|checkbox|radio|tab|link|option/],
  ['inputs', /field|slider|picker/],
  ['images', /image/],
  ['text', /text/],
]);

async function listElements(args: Arguments, step: StepContext, tappable: boolean): Promise<void> {
  const words: string[] = args.optional('filter_config')?.toLowerCase().match(/\w+/g) ?? [];
  const roles = words.includes('all') ? [] : words.flatMap((word) => FILTERS.get(word) ?? []);
  const controls = tappable && roles.length === 0 && !words.includes('all');
  const elements = await step.device.elements({ tappable: controls, display: args.display });
  const found = elements.filter(
    ({ role }) => roles.length === 0 || roles.some((each) => each.test(role)),
  );
  const lines = found.map(({ role, label }) => `${role} ${JSON.stringify(label)}`);
  step.setOutput(lines.join('\n'), args);
  step.attach('elements.json', JSON.stringify(step.secrets.maskAll(found), undefined, 2));
}

export const CAPTURE: Keyword[] = [
  {
    name: 'Get Text',
    signature: `element index? ${AREA} * variable? display?`,
    description: "Read a field's value, or an element's label.",
    async run(args, step) {
      const { role, value, label } = await locate(step, args, { readout: true });
      step.setOutput(
        role === 'field' ? (value ?? '') : (role !== 'slider' && value) || label,
        args,
      );
    },
  },
  {
    name: 'Capture Screenshot',
    signature: 'event_name? * display?',
    description: 'Save a large picture beside the reports.',
    async run(args, step) {
      const image = await step.device.screenshot(args.display);
      step.attach('screenshot.jpg', image.data);
      step.result.screenshot = image;
    },
  },
  {
    name: 'Capture Pagesource',
    signature: 'event_name? * display?',
    description: 'Save the tree as XML beside the reports.',
    async run(args, step) {
      step.attach('source.xml', pageSourceXml(await step.device.pageSource(args.display)));
    },
  },
  {
    name: 'Get Interactive Elements',
    signature: 'filter_config? * display?',
    description: 'List the controls, or only buttons, inputs, images or text.',
    run: (args, step) => listElements(args, step, true),
  },
  {
    name: 'Get Screen Elements',
    signature: '* display?',
    description: 'List everything on the screen.',
    run: (args, step) => listElements(args, step, false),
  },
];
