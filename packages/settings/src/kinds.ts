import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** A type of value. Every source hands its values over as text, so all accept the same spellings. */
export interface Kind<T> {
  /** What follows the flag in the help. A switch has none. */
  placeholder?: string;
  /** The values allowed, as the object of "Give …". */
  allowed: string;
  choices?: readonly string[];
  /** A config file may give it as an array. */
  list?: boolean;
  /** Undefined when the text is not allowed. Relative paths start from `base`. */
  parse(text: string, base: string): T | undefined;
}

export const toggle: Kind<boolean> = {
  allowed: 'true or false',
  parse(text) {
    if (/^(true|1|yes|on)$/i.test(text)) return true;
    return /^(false|0|no|off)$/i.test(text) ? false : undefined;
  },
};

export const serial: Kind<string> = {
  placeholder: 'SERIAL',
  allowed: 'a serial as `thumbwright devices` lists it',
  parse: (text) => (isGarbled(text) ? undefined : text),
};

export function text(placeholder: string): Kind<string> {
  return { ...serial, placeholder, allowed: 'text with no control characters' };
}

export const names: Kind<string[]> = {
  placeholder: 'A,B',
  allowed: 'names separated by commas',
  list: true,
  parse(text) {
    // PowerShell passes an unquoted a,b to an npm shim as "a b".
    const found = text.match(/[^\s,]+/g);
    return found ? [...new Set(found)] : undefined;
  },
};

export const packages: Kind<string[]> = {
  ...names,
  allowed: 'package names separated by commas, such as com.example.app or com.example.*',
  parse(text, base) {
    const found = names.parse(text, base);
    return found?.every((name) => /^[a-z]\w*(\.\w+)*\.(\w+|\*)$/i.test(name)) ? found : undefined;
  },
};

/** Like `names`, for entries that hold spaces. */
export const phrases: Kind<string[]> = {
  placeholder: 'A,B',
  allowed: 'entries separated by commas',
  list: true,
  parse(text) {
    const found = text.split(',').map((entry) => entry.trim());
    return found.includes('') ? undefined : [...new Set(found)];
  },
};

export function integer(min: number, max: number): Kind<number> {
  return {
    placeholder: 'N',
    allowed: `a whole number from ${min} to ${max}`,
    parse(text) {
      const value = /^\+?\d+$/.test(text) ? Number(text) : NaN;
      return value >= min && value <= max ? value : undefined;
    },
  };
}

export function oneOf<const T extends string>(...choices: T[]): Kind<T> {
  return {
    placeholder: 'NAME',
    allowed: `one of ${choices.join(', ')}`,
    choices,
    parse: (text) => choices.find((choice) => choice === text.toLowerCase()),
  };
}

export function path(placeholder: 'FILE' | 'DIR'): Kind<string> {
  return {
    placeholder,
    allowed: 'a path (in JSON, double each backslash and save the file as UTF-8)',
    parse: (text, base) => (isGarbled(text) ? undefined : resolvePath(text, base)),
  };
}

/** A path, or a bare name that is left for a search of PATH. */
export const program: Kind<string> = {
  ...path('FILE'),
  parse(text, base) {
    if (isGarbled(text)) return undefined;
    return /[\\/]/.test(text) ? resolvePath(text, base) : text;
  },
};

/** Expands `~` too: MCP clients start a server without a shell. */
export function resolvePath(text: string, base: string): string {
  return resolve(base, /^~($|[\\/])/.test(text) ? join(homedir(), text.slice(1)) : text);
}

/** Text is garbled by JSON, where "C:\temp" holds a tab, and by a legacy code page, as U+FFFD. */
function isGarbled(text: string): boolean {
  return /[\p{Cc}\ufffd]/u.test(text);
}
