import {
  integer,
  names,
  oneOf,
  packages,
  path,
  phrases,
  program,
  serial,
  text,
  toggle,
  type Kind,
} from './kinds.ts';

export type Program = 'cli' | 'http' | 'stdio';

interface Entry<T = unknown> {
  kind: Kind<T>;
  default?: T;
  /** Describes the flag as the help shows it, which is `--no-x` for a switch that starts on. */
  help: string;
  /** The singular of a list's name. It is accepted wherever the name is, and shown as the flag. */
  singular?: string;
  /** Variables that people already have, highest priority first. Ours comes before them. */
  otherVariables?: readonly string[];
  /** Another program's variable, which can turn this switch on and never off. */
  turnedOnBy?: string;
  /** The programs that read it, where not all do. Only their help shows it. */
  only?: readonly Program[];
}

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const DAY_MS = 86_400_000;

/** Every setting. Its config key, variable, flag, help line and type all derive from its entry. */
const TABLE = {
  device: {
    kind: serial,
    otherVariables: ['ANDROID_SERIAL', 'ADB_DEVICE_SERIAL'],
    help: 'Device to use when a call names none',
  },
  adb: { kind: program, otherVariables: ['ADB_PATH'], help: 'The adb program' },
  backend: {
    kind: oneOf('auto', 'adb', 'agent', 'scrcpy'),
    default: 'auto',
    help: 'The fast backend to try; plain adb does the rest',
  },
  scrcpy: { kind: program, help: "scrcpy's program, server file or folder" },
  ffmpeg: { kind: program, help: 'The decoder for streams' },
  browser: { kind: program, help: 'The Chrome or Chromium that a browser driver starts' },
  chromedriver: { kind: program, help: 'What the selenium driver starts when it has no url' },
  simulator: { kind: toggle, default: false, help: 'Use the built-in simulated device' },
  simulatorScreens: {
    kind: path('DIR'),
    help: 'Screenshots or dumps to play, or one such file; implies --simulator',
  },
  simulatorApi: { kind: integer(30, 36), default: 35, help: 'API level of the simulator' },
  simulatorLatency: {
    kind: oneOf('none', 'usb', 'wifi'),
    default: 'none',
    help: 'Make the simulator as slow as a phone on that link',
  },
  profiles: {
    kind: names,
    default: [],
    singular: 'profile',
    help: 'Tool profiles to add to core; repeatable',
  },
  structured: { kind: toggle, default: false, help: 'Add structuredContent to replies' },
  images: { kind: toggle, default: true, help: 'Send no images, for text-only models' },
  imageFormat: { kind: oneOf('jpeg', 'png', 'webp'), default: 'jpeg', help: 'Image format' },
  imageQuality: { kind: integer(1, 100), default: 70, help: 'JPEG and WebP quality' },
  artifactsMaxMb: {
    kind: integer(1, 1_000_000),
    default: 200,
    help: 'Size limit of saved captures',
  },
  tracesMaxMb: { kind: integer(1, 1_000_000), default: 50, help: 'Size limit of saved traces' },
  traceScreens: {
    kind: toggle,
    default: false,
    help: 'Keep a picture of each step with the trace',
  },
  touchIdleMs: {
    kind: integer(1, DAY_MS),
    default: 120_000,
    help: 'How long a held finger may idle',
  },
  idleTimeoutMs: {
    kind: integer(1, DAY_MS),
    default: 4000,
    help: 'How long a dump may wait on a moving screen',
  },
  callTimeoutMs: {
    kind: integer(1, 45_000),
    default: 44_000,
    help: 'After this a call becomes a job',
  },
  logLevel: { kind: oneOf(...LOG_LEVELS), default: 'warn', help: 'Log level' },
  templates: { kind: path('DIR'), help: 'Image templates (default <home>/templates)' },
  baselines: { kind: path('DIR'), help: 'Screenshot baselines (default <home>/baselines)' },
  heal: {
    kind: toggle,
    default: false,
    otherVariables: ['OPTICS_AI_SELF_HEAL'],
    help: 'Repair actions whose target is not found',
  },
  ocr: { kind: oneOf('auto', 'tesseract', 'paddle', 'off'), default: 'auto', help: 'OCR engine' },
  ocrModels: { kind: path('DIR'), help: 'OCR models' },
  offline: {
    kind: toggle,
    default: false,
    turnedOnBy: 'HF_HUB_OFFLINE',
    help: 'Download no OCR models',
  },
  approval: {
    kind: oneOf('human', 'model', 'auto'),
    default: 'human',
    help: 'Who approves what cannot be undone',
  },
  approvalTimeoutMs: {
    kind: integer(1, 3_600_000),
    default: 300_000,
    help: 'How long a preview or an approval stands',
  },
  readOnly: { kind: toggle, default: false, help: 'Offer no tool that changes the device' },
  allowApps: {
    kind: packages,
    default: [],
    singular: 'allow_app',
    help: 'The only apps that may be named or take input; repeatable',
  },
  testApps: {
    kind: packages,
    default: [],
    singular: 'test_app',
    help: 'Apps whose data may be cleared without approval; repeatable',
  },
  points: { kind: toggle, default: true, help: 'Refuse point targets' },
  shellAllowlist: {
    kind: phrases,
    default: ['default'],
    help: 'Commands that shell may run; repeatable',
  },
  allowUnlistedShell: {
    kind: toggle,
    default: false,
    help: 'Let shell run other commands, each once approved',
  },
  allowApis: {
    kind: names,
    default: [],
    singular: 'allow_api',
    help: 'Hosts or URLs that a suite may call over MCP; repeatable',
  },
  allowEnv: {
    kind: names,
    default: [],
    help: 'Variables that a suite may read over MCP; repeatable',
  },
  allowScripts: { kind: toggle, default: false, help: 'Let a suite run scripts over MCP' },
  hostRoot: {
    kind: path('DIR'),
    help: 'Files that tools may name (default: the working directory)',
  },
  adbServers: {
    kind: names,
    default: [],
    singular: 'adb_server',
    help: 'adb servers to use together, each as name=host:port; repeatable',
  },
  leaseIdleMs: {
    kind: integer(1, DAY_MS),
    default: 300_000,
    help: 'How long an unused device stays with its holder',
  },
  consoleTimeoutMs: {
    kind: integer(1000, 600_000),
    default: 8000,
    help: 'How long a console tab may be silent, or take to reload, and keep control',
  },
  share: {
    kind: toggle,
    default: true,
    help: "Keep an agent's MCP server and its commands from sharing a device",
  },
  shareWaitMs: {
    kind: integer(1, 3_600_000),
    default: 15_000,
    help: "How long to wait for another of the agent's calls",
  },
  server: { kind: text('URL'), only: ['cli'], help: 'A rig to use in place of local devices' },
  token: { kind: text('TOKEN'), only: ['cli', 'http'], help: "The rig's bearer token" },
  tokens: { kind: path('FILE'), only: ['http'], help: 'Named tokens, and what each allows' },
  host: { kind: text('ADDRESS'), default: '127.0.0.1', only: ['http'], help: 'Where to listen' },
  port: { kind: integer(0, 65_535), default: 7420, only: ['http'], help: 'Port; 0 picks one' },
  allowHosts: {
    kind: names,
    default: [],
    singular: 'allow_host',
    only: ['http'],
    help: 'Names by which clients reach the rig; repeatable',
  },
  allowHubs: {
    kind: names,
    default: [],
    singular: 'allow_hub',
    only: ['http'],
    help: 'URLs that start_session may open; repeatable',
  },
  maxSessions: {
    kind: integer(1, 100_000),
    default: 100,
    only: ['http'],
    help: 'Open sessions for each token',
  },
  maxRequests: {
    kind: integer(1, 100_000_000),
    default: 12_000,
    only: ['http'],
    help: 'Requests a minute for each token',
  },
  maxUploadMb: {
    kind: integer(1, 1_000_000),
    default: 1024,
    only: ['http'],
    help: "Size limit of one session's uploads",
  },
  sessionIdleMs: {
    kind: integer(1, DAY_MS),
    default: 1_800_000,
    only: ['http'],
    help: 'How long a session outlasts its last connection',
  },
} satisfies Record<string, Entry>;

/** These say where the others come from, so a config file cannot hold them. */
const SOURCES = {
  config: { kind: path('FILE'), help: 'Config file (default <home>/config.json)' },
  envFile: { kind: path('FILE'), help: 'File of variables (default <home>/.env)' },
} satisfies Record<string, Entry>;

type Table = typeof TABLE;
type ValueOf<E> = E extends { kind: Kind<infer T> } ? T : never;
type Defaulted = {
  [N in keyof Table]: Table[N] extends { default: unknown } ? N : never;
}[keyof Table];

/** What one source sets. */
export type Layer = { [N in keyof Table]?: ValueOf<Table[N]> } & {
  [N in keyof typeof SOURCES]?: string;
};

export type Settings = { [N in keyof Table]?: ValueOf<Table[N]> } & {
  [N in Defaulted]: ValueOf<Table[N]>;
} & {
  /** The folder for artifacts, traces and the default config. It may not exist yet. */
  home: string;
  templates: string;
  baselines: string;
  /** The config file and the .env file, whether or not they exist. */
  sourceFiles: string[];
  /** The real variables over those of the .env file. It holds secrets: never print it. */
  env: NodeJS.ProcessEnv;
};

/** An entry with its spellings. In each list the first is the one to show. */
export interface Setting extends Entry {
  name: string;
  keys: string[];
  variables: string[];
  flags: string[];
}

export const VARIABLE_PREFIX = 'THUMBWRIGHT_';

function withSpellings([name, entry]: [string, Entry]): Setting {
  const key = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const keys = entry.singular ? [key, entry.singular] : [key];
  const variables = keys.map((each) => VARIABLE_PREFIX + each.toUpperCase());
  return {
    ...entry,
    name,
    keys,
    variables: variables.concat(entry.otherVariables ?? [], entry.turnedOnBy ?? []),
    flags: keys.map((each) => each.replaceAll('_', '-')).toReversed(),
  };
}

export const FILE_SETTINGS: readonly Setting[] = Object.entries(TABLE).map(withSpellings);
export const ALL_SETTINGS: readonly Setting[] = [
  ...FILE_SETTINGS,
  ...Object.entries(SOURCES).map(withSpellings),
];
