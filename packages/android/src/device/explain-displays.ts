import type { AdbDevice } from '@thumbwright/adb';
import { quote, type Display } from '@thumbwright/core';
import {
  parseDisplays,
  parseSurfaceFlingerDisplays,
  type SurfaceFlingerDisplay,
} from '@thumbwright/display';
import { ifAvailable, readText, runReadOnly, unreadable } from '../commands.ts';
import { parseViewports, type Viewport } from './input-devices.ts';

export interface ExplainedDisplay extends Display {
  /** What each system service says about its physical id. */
  evidence: string[];
}

export async function explainDisplays(
  device: AdbDevice,
  signal?: AbortSignal,
): Promise<ExplainedDisplay[]> {
  const [dump, compositor, input] = await Promise.all([
    readText(device, ['dumpsys', 'display'], { signal }),
    ifAvailable(runReadOnly(device, ['dumpsys', 'SurfaceFlinger', '--display-id'], { signal })),
    ifAvailable(runReadOnly(device, ['dumpsys', 'input'], { signal })),
  ]);
  const composited = parseSurfaceFlingerDisplays(compositor?.stdout ?? '');
  const viewports = parseViewports(input?.stdout ?? '');
  const displays = parseDisplays(dump, composited);
  if (displays.length === 0) throw unreadable('displays', dump);
  return displays.map((display) => {
    const info = `^ *Display ${display.id}:\\s*$[^]*?mBaseDisplayInfo=.*?uniqueId "(.*?)", `;
    const uniqueId = new RegExp(info, 'm').exec(dump)?.[1] ?? '';
    const evidence = [
      `dumpsys display: unique id ${quote(uniqueId, 120)}`,
      `SurfaceFlinger: ${compositorSays(display, composited)}`,
      `dumpsys input: ${inputSays(display, uniqueId, viewports)}`,
    ];
    return { ...display, evidence };
  });
}

function compositorSays({ physicalId }: Display, composited: SurfaceFlingerDisplay[]): string {
  if (composited.length === 0) return 'no data';
  const match = composited.find(({ id }) => id === physicalId);
  if (!match) return physicalId ? 'does not list that id' : 'no entry that fits it alone';
  if (!match.virtual) return 'lists that id as a panel';
  return match.uniqueId
    ? 'has a virtual display with the same unique id'
    : `has one virtual display named ${quote(match.name, 60)}, matched by name alone`;
}

function inputSays({ id }: Display, uniqueId: string, viewports: Viewport[]): string {
  const viewport = viewports.find(({ display }) => display === id);
  if (!viewport) return 'no viewport';
  return viewport.uniqueId === uniqueId
    ? 'its viewport agrees'
    : `its viewport disagrees, with ${quote(viewport.uniqueId, 120)}`;
}
