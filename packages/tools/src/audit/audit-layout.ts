import { rectOf } from '@thumbwright/core';
import { displayTool, flag } from '@thumbwright/runtime';
import { RULES } from '@thumbwright/ui-tree';
import * as z from 'zod';
import { showDrawing } from '../pictures.ts';
import { auditScreen, drawFindings, LEGEND } from './audit.ts';
import { auditData, auditLines } from './report.ts';

const MAX_LINES = 40;

export const auditLayout = displayTool({
  name: 'audit_layout',
  description:
    'Check the screen for tap targets under 48 dp, overlapping, clipped or unlabelled controls, and low text contrast. Findings carry refs.',
  effect: 'read',
  args: {
    rules: z.array(z.enum(RULES)).min(1).optional().describe('Default: all'),
    draw: flag.describe('Also return the findings drawn on a screenshot'),
  },
  // An export keeps an audit that passed, as a check.
  traced: (args, { data }) => ({ ...args, clean: data?.clean }),
  async run({ rules, draw, display: id }, context) {
    const { device, signal } = context;
    const { display, window, tree, picture } = await device.inspect({ display: id, signal });
    const whyNot = window.secure
      ? 'the app forbids screenshots of this screen'
      : 'the display could not be captured';
    const audit = auditScreen(tree, { rules, density: display.density, pixels: picture ?? whyNot });
    const report = {
      lines: auditLines(audit, MAX_LINES),
      data: auditData(audit),
      display: display.id,
    };
    if (!draw) return report;
    if (!picture) return { ...report, notes: [`nothing was drawn: ${whyNot}`] };

    const frame = drawFindings(picture.frame, audit.findings);
    const shows = rectOf(display);
    const drawn = await showDrawing(context, { frame, display, shows, legend: LEGEND });
    return {
      ...drawn,
      display: display.id,
      lines: [...report.lines, ...drawn.lines],
      data: { ...report.data, ...drawn.data },
    };
  },
});
