import { dirname, join } from 'node:path';
import { readConfigFile } from './config-file.ts';
import { readEnvFile } from './env-file.ts';
import { readFlags, type FlagOptions, type FlagValues } from './flags.ts';
import { resolvePath } from './kinds.ts';
import { ALL_SETTINGS, FILE_SETTINGS, type Layer, type Program, type Settings } from './table.ts';
import { HOME_VARIABLE, readVariables, usableVariables } from './variables.ts';

export interface LoadOptions<F extends FlagOptions> {
  /** The arguments after the script's name. */
  argv: readonly string[];
  env: NodeJS.ProcessEnv;
  flags?: F;
  /** Flags that only the other programs read are then refused. */
  program?: Program;
  /** These replace the usual defaults. */
  defaults?: Layer;
}

export interface Loaded<F extends FlagOptions> {
  settings: Settings;
  positionals: string[];
  flags: FlagValues<F>;
}

/** Merges the defaults, the config file, the .env file, the environment and the flags, in rising order. */
export function loadSettings<const F extends FlagOptions = Record<never, never>>(
  options: LoadOptions<F>,
): Loaded<F> {
  const { argv, flags = {}, program } = options;
  const { layer: fromFlags, positionals, own } = readFlags(argv, flags, program);
  const realEnv = usableVariables(options.env);
  const fromEnv = readVariables(realEnv);
  const realHome = homeIn(realEnv, process.cwd());
  const usualHome = realHome ?? resolvePath('~/.thumbwright', process.cwd());

  const namedEnvFile = fromFlags.envFile ?? fromEnv.envFile;
  const envFile = readEnvFile(namedEnvFile ?? join(usualHome, '.env'), namedEnvFile !== undefined);
  const fileEnv = usableVariables(envFile.variables);
  const fromEnvFile = readVariables(fileEnv, envFile);
  const home = realHome ?? homeIn(fileEnv, dirname(envFile.path)) ?? usualHome;

  const namedConfig = fromFlags.config ?? fromEnv.config ?? fromEnvFile.config;
  const configFile = namedConfig ?? join(home, 'config.json');
  const fromConfig = readConfigFile(configFile, namedConfig !== undefined);

  const merged: Record<string, unknown> = [fromConfig, fromEnvFile, fromEnv, fromFlags].reduce(
    overlay,
    { templates: join(home, 'templates'), baselines: join(home, 'baselines'), ...options.defaults },
  );
  if (!merged.simulator) delete merged.simulatorScreens;
  const sourceFiles = [configFile, envFile.path];
  const settings: Record<string, unknown> = { home, sourceFiles, env: { ...fileEnv, ...realEnv } };
  for (const setting of FILE_SETTINGS) {
    const value = merged[setting.name] ?? structuredClone(setting.default);
    if (value !== undefined) settings[setting.name] = value;
  }
  return { settings: settings as Settings, positionals, flags: own as FlagValues<F> };
}

/** The shared flags in `argv`, with absolute paths, for a process that starts in another folder. */
export function settingsArgv(argv: readonly string[], flags: FlagOptions = {}): string[] {
  const given: Record<string, string | number | boolean | string[]> = readFlags(argv, flags).layer;
  return ALL_SETTINGS.flatMap(({ name, flags: [flag = name] }) => {
    const value = given[name];
    if (value === undefined) return [];
    if (typeof value === 'boolean') return [value ? `--${flag}` : `--no-${flag}`];
    const text = String(value);
    return text.startsWith('-') ? [`--${flag}=${text}`] : [`--${flag}`, text];
  });
}

function homeIn(env: NodeJS.ProcessEnv, base: string): string | undefined {
  const home = env[HOME_VARIABLE];
  return home === undefined ? undefined : resolvePath(home.trim(), base);
}

function overlay(lower: Layer, upper: Layer): Layer {
  const merged = { ...lower, ...upper };
  if (upper.simulatorScreens !== undefined) merged.simulator = upper.simulator ?? true;
  // A phone's serial in ANDROID_SERIAL must not break --simulator.
  if (merged.simulator && !lower.simulator) merged.device = upper.device;
  return merged;
}
