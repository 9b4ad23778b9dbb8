import { toggle } from './kinds.ts';
import { ALL_SETTINGS, type Setting } from './table.ts';

/** One aligned line for each shared flag, without indentation. */
export function settingsHelp(): string[] {
  const width = Math.max(...ALL_SETTINGS.map((setting) => usage(setting).length));
  return ALL_SETTINGS.map((setting) => `${usage(setting).padEnd(width)}  ${meaning(setting)}`);
}

function usage({ name, flags: [flag = name], kind, default: fallback }: Setting): string {
  if (kind === toggle) return fallback ? `--no-${flag}` : `--${flag}`;
  return `--${flag} ${kind.placeholder ?? ''}`;
}

function meaning({ help, kind, default: fallback }: Setting): string {
  const choices = kind.choices ? `: ${kind.choices.join(', ')}` : '';
  const shown = typeof fallback === 'string' || typeof fallback === 'number';
  return `${help}${choices}${shown ? ` (default ${fallback})` : ''}`;
}
