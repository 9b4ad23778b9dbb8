import { formatCost, requireVision } from '@thumbwright/device';
import { paintOver } from '@thumbwright/imaging';
import type { DeviceContext } from '@thumbwright/runtime';
import { secretAreas } from './captures.ts';

/** The picture leaves this machine and is saved beside the ledger, so secrets are painted over. */
export async function askMasked(
  context: DeviceContext,
  question: string,
  display?: number,
): Promise<{ text: string; notes: string[] }> {
  const { device, signal } = context;
  const vision = requireVision(context.vision);
  const { frame } = await device.screenshot({ display, quality: 'steady', signal });
  const hidden = await secretAreas(context, display);
  const covered =
    hidden.length > 0 ? '\nPlain boxes were painted over private text. Ignore them.' : '';
  const answer = await vision.ask(paintOver(frame, hidden), question + covered, signal);
  const alert = answer.alert ? [`cost alert: ${answer.alert}`] : [];
  return {
    text: answer.text,
    notes: [`asked the vision provider (${formatCost(answer)})`, ...alert],
  };
}
