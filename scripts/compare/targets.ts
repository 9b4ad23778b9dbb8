// The speed that the project aims for.
import type { Call, Kind } from './calls.ts';
import type { Figures } from './measure.ts';
import type { Backend, Latency } from './side.ts';

export interface Target {
  name: string;
  value: number;
  most: number;
}

/** Our time as a share of mobile-mcp's. */
const SHARE_ON_A_LINK: Partial<Record<Kind, number>> = { tap: 1.25, observe: 1.1, screenshot: 0.8 };
const SHARE_WITH_NO_LATENCY: Partial<Record<Kind, number>> = {
  observe: 1,
  point: 0.7,
  screenshot: 1.5,
};
export const START_UP_SHARE = 0.6;
export const MEMORY_MB = 120;

export function targetsOf(
  { kind, screen }: Call,
  latency: Latency,
  backend: Backend,
  ours: Figures,
  theirs?: Figures,
): Target[] {
  const native = screen !== 'game';
  const share = (most?: number): Target[] =>
    most && theirs && native ? [{ name: 'share', value: ours.ms / theirs.ms, most }] : [];
  if (latency === 'none') return share(SHARE_WITH_NO_LATENCY[kind]);
  if (backend === 'adb') return share(SHARE_ON_A_LINK[kind]);
  if (backend !== 'agent' || kind !== 'tap') return [];
  return [
    { name: '/limit', value: ours.overLimit, most: 1.25 },
    ...(native ? [{ name: 'KB', value: ours.bytes / 1000, most: 20 }] : []),
    ...(!native && latency === 'wifi' ? [{ name: 'ms', value: ours.ms, most: 2500 }] : []),
  ];
}
