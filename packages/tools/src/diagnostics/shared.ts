import type { Battery, Memory, Percentiles } from '@thumbwright/android/diagnostics';
import { counted } from '@thumbwright/core';
import { listed } from '../shared.ts';

export const megabytes = (kb: number): string => `${Math.round(kb / 1024)} MB`;

export function memoryWords(memory: Memory): string {
  const { pssKb, javaHeapKb, nativeHeapKb, graphicsKb, swapKb, views, activities } = memory;
  const parts = {
    'Java heap': javaHeapKb,
    'native heap': nativeHeapKb,
    graphics: graphicsKb,
    swapped: swapKb,
  };
  const shares = listed(
    Object.entries(parts).map(([name, kb]) => (kb ? `${name} ${megabytes(kb)}` : '')),
  );
  return listed([
    `${megabytes(pssKb)} PSS${shares && ` (${shares})`}`,
    views !== undefined && counted(views, 'view'),
    activities !== undefined && counted(activities, 'activity', 'activities'),
  ]);
}

export function batteryWords({ percent, status, plugged, celsius }: Battery): string {
  const power = plugged && `${plugged} power`;
  return listed([`${percent}%`, status, power, celsius !== undefined && `${celsius} °C`]);
}

export function percentileWords({ p50, p90, p95, p99 }: Percentiles): string {
  return `p50 ${p50}, p90 ${p90}, p95 ${p95}, p99 ${p99} ms`;
}
