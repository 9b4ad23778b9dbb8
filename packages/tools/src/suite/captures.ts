// Captures of the screen with secrets hidden, for the reports of suites and for MCP resources.
import type { Rect, UiNode } from '@thumbwright/core';
import { encodeImage, paintOver } from '@thumbwright/imaging';
import { secretAreasOn, type DeviceContext } from '@thumbwright/runtime';
import type { Screenshot, SourceNode } from '@thumbwright/suite';

export async function secretAreas(
  { device, session: { secrets }, signal }: DeviceContext,
  display?: number,
): Promise<Rect[]> {
  return secrets.any ? secretAreasOn(await device.observe({ display, signal }), secrets) : [];
}

export async function maskedScreenshot(
  context: DeviceContext,
  display?: number,
  longEdge?: number,
): Promise<Screenshot> {
  const { device, signal } = context;
  const { frame } = await device.screenshot({ display, quality: 'steady', signal });
  const hidden = await secretAreas(context, display);
  const shown = hidden.length > 0 ? paintOver(frame, hidden) : frame;
  const image = await encodeImage(shown, { longEdge, quality: 70 });
  return { ...image, screen: { width: frame.width, height: frame.height }, display };
}

export async function maskedTree(
  { device, session: { secrets }, signal }: DeviceContext,
  display?: number,
): Promise<SourceNode[]> {
  const { views } = (await device.inspect({ display, signal })).tree.index;
  const masked = ({ className, attributes, children }: UiNode): SourceNode => ({
    attributes: secrets.maskAll({ class: className, ...attributes }),
    children: children.map(masked),
  });
  return views.filter(({ parent }) => !parent).map(({ node }) => masked(node));
}
