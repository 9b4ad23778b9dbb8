import type { DeviceRow, Problem } from '@thumbwright/http';

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function explain({ message, hint }: Problem): string {
  return `${capitalized(message)}. ${hint}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

export function clock(time: number): string {
  return new Date(time).toLocaleTimeString(undefined, { hour12: false });
}

/** adb writes a model's spaces as underscores. */
export function nameOf({ id, model }: DeviceRow): string {
  return model?.replaceAll('_', ' ') ?? id;
}
