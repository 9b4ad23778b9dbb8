/** Where something was written. `file` is relative to the project, with forward slashes. */
export interface SourceLocation {
  file: string;
  line: number;
}

/** A keyword and its cells, as written. */
export interface Step {
  keyword: string;
  params: string[];
  at?: SourceLocation;
  /** Set for a step on one line of YAML, where only spaces part the cells. */
  line?: {
    /** For each cell, whether it stood in quotes. */
    quoted: boolean[];
    /** A comment such as `#123` follows, which may have been meant as part of the last cell. */
    beforeHash: boolean;
  };
}

export interface Module {
  name: string;
  steps: Step[];
}

/** Each step of a case names a module. Hooks are cases too, told apart by their names. */
export type Case = Module;

/** Text that must not be on the screen when a case ends. */
export interface ErrorDefinition {
  code: string;
  match: string;
  description: string;
  severity: string;
  at: SourceLocation;
}

export interface Api {
  baseUrl: string;
  endpoint: string;
  method: string;
  headers: Record<string, string>;
  body?: unknown;
  timeoutMs: number;
  expectedStatus?: number;
  schema?: Record<string, unknown>;
  /** From a variable to a path in the answer. */
  extract: Record<string, string>;
  assertions: { path: string; condition: string }[];
}

export const DRIVERS = ['appium', 'selenium', 'playwright'] as const;

export interface DriverSource {
  driver: (typeof DRIVERS)[number];
  url?: string;
  capabilities: Record<string, unknown>;
}

export const FAIL_ON_ERRORS = ['exceptions', 'all', 'none'] as const;

export interface Config {
  /** The first enabled entry of `driver_sources`. */
  source?: DriverSource;
  /** What Launch App starts when it names nothing: a package, package/activity or a page. */
  app?: string;
  /** Text that is not in the tree is also sought by OCR. */
  ocr: boolean;
  include: string[];
  exclude: string[];
  output?: string;
  selfHeal?: boolean;
  /** Which of the errors that the app logs fail a case. Default: `exceptions`. */
  failOnErrors?: (typeof FAIL_ON_ERRORS)[number];
  /** An error whose text or frames hold one of these never fails a case. */
  ignoreErrors?: string[];
}

export interface Project {
  name: string;
  root: string;
  cases: Case[];
  modules: Map<string, Module>;
  /** Locators and plain values alike. The entries after the first are fallbacks. */
  elements: Map<string, string[]>;
  errors: ErrorDefinition[];
  /** By `collection.api`. */
  apis: Map<string, Api>;
  /** From an image's path in the project, or its bare name, to the files that it could mean. */
  images: Map<string, string[]>;
  config: Config;
  /** What was read differently than written, or not at all. */
  notices: string[];
}

/** Which of the errors that apps log fail a case. */
export type ErrorRules = Pick<Config, 'app' | 'failOnErrors' | 'ignoreErrors'>;
