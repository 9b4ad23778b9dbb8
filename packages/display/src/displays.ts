import { decodeText, type Display } from '@thumbwright/core';

/** A display as SurfaceFlinger knows it. */
export interface SurfaceFlingerDisplay {
  /** The physical id as a decimal string, since it can exceed 2^63. */
  id: string;
  virtual: boolean;
  name: string;
  uniqueId?: string;
}

/** Reads `dumpsys SurfaceFlinger --display-id`. */
export function parseSurfaceFlingerDisplays(dump: string | Uint8Array): SurfaceFlingerDisplay[] {
  const lines = decodeText(dump).matchAll(/^[ \t]*Display (\d+) \(([^)\n]*)\)(.*)/gm);
  return Array.from(lines, ([, id = '', kind = '', rest = '']) => ({
    id,
    virtual: /virtual/i.test(kind),
    name: /displayName="(.*?)"(?: \w+=|\s*$)/.exec(rest)?.[1] ?? '',
    uniqueId: /uniqueId="(.*)"/.exec(rest)?.[1],
  }));
}

/**
 * Whether a display only mirrors another for a capture, as scrcpy's and the agent's do from API 34.
 * The hidden `DisplayManager.createVirtualDisplay` that makes one gives it a density of 1. The name
 * cannot tell: `scrcpy --new-display` makes a real screen that is also called "scrcpy".
 */
export function isCaptureDisplay({
  virtual,
  density,
}: Pick<Display, 'virtual' | 'density'>): boolean {
  return virtual && density === 1;
}

/**
 * Reads the logical displays from `dumpsys display`, without capture displays. Only a virtual
 * display needs `composited` to get its physical id; a panel carries that in its unique id.
 */
export function parseDisplays(
  dump: string | Uint8Array,
  composited: readonly SurfaceFlingerDisplay[] = [],
): Display[] {
  const blocks = decodeText(dump).split(/^ *Display (?=\d+:\s*$)/m);
  const found = blocks.slice(1).flatMap((block) => parseLogicalDisplay(block) ?? []);
  return found
    .filter(({ display }) => !isCaptureDisplay(display))
    .map(({ display, uniqueId }) => {
      const sameName = found.filter((other) => other.display.name === display.name);
      const physicalId =
        /^local:(\d+)$/.exec(uniqueId)?.[1] ??
        virtualId(uniqueId, sameName.length === 1 ? display.name : undefined, composited);
      return { ...display, physicalId };
    })
    .sort((a, b) => a.id - b.id);
}

function parseLogicalDisplay(block: string): { display: Display; uniqueId: string } | undefined {
  const base = /mBaseDisplayInfo=DisplayInfo\{"(.*?)"?, (displayId .*|uniqueId .*)/.exec(block);
  if (!base) return undefined;
  const [, name = '', info = ''] = base;
  // The override holds the rotation and any forced size or density, but its state and identity lag.
  // See DisplayInfoOverrides.WM_OVERRIDE_FIELDS:
  // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/services/core/java/com/android/server/wm/utils/DisplayInfoOverrides.java
  const current =
    /mOverrideDisplayInfo=DisplayInfo\{".*?"?, (displayId .*)/.exec(block)?.[1] ?? info;
  const size = /\breal (\d+) x (\d+)/.exec(current);
  if (!size) return undefined;
  const uniqueId = /uniqueId "(.*?)", /.exec(info)?.[1] ?? '';
  const display = {
    id: Number.parseInt(block, 10),
    name,
    width: Number(size[1]),
    height: Number(size[2]),
    rotation: Number(/, rotation (\d)/.exec(current)?.[1] ?? 0),
    density: Number(/, density (\d+)/.exec(current)?.[1] ?? 160),
    on: !/, state (OFF|DOZE)/.test(info) && !block.includes('mIsEnabled=false'),
    virtual: /, type (VIRTUAL|OVERLAY|WIFI)/.test(info),
  };
  return { display, uniqueId };
}

/** A name counts only when it is unique on both sides, as a wrong id captures another screen. */
function virtualId(
  uniqueId: string,
  name: string | undefined,
  composited: readonly SurfaceFlingerDisplay[],
): string | undefined {
  const virtual = composited.filter((display) => display.virtual);
  const exact = virtual.find((display) => display.uniqueId === uniqueId);
  if (exact) return exact.id;
  const named = virtual.filter((display) => !display.uniqueId && display.name === name);
  return named.length === 1 ? named[0]?.id : undefined;
}
