import { toggle } from './kinds.ts';
import { ALL_SETTINGS, type Program, type Setting } from './table.ts';

/** One aligned line for each shared flag, without indentation. */
export function settingsHelp(program: Program = 'stdio'): string[] {
  const shown = ALL_SETTINGS.filter(({ only }) => only?.includes(program) ?? true);
  const width = Math.max(...shown.map((setting) => usage(setting).length));
  return shown.map((setting) => `${usage(setting).padEnd(width)}  ${meaning(setting)}`);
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
