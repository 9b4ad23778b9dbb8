import { resolve } from 'node:path';
import { fetchWithProxy } from '@thumbwright/core';

/** What a suite may reach beyond the device. Each method throws for what is not allowed. */
export interface HostAccess {
  /** The real path of a file or folder. */
  locate(path: string): Promise<string>;
  /** The real path of a file that may be written. */
  writable(path: string): Promise<string>;
  variable(name: string): string | undefined;
  checkUrl(url: URL): void;
  checkScript(): void;
  /** Sends its requests. By default they go through the proxy that the process's variables name. */
  fetch?: typeof fetch;
}

/** Unrestricted access, for a person who runs a suite from their own terminal. */
export function openHost(env: NodeJS.ProcessEnv): HostAccess {
  return {
    locate: (path) => Promise.resolve(resolve(path)),
    writable: (path) => Promise.resolve(resolve(path)),
    variable: (name) => env[name],
    checkUrl: () => undefined,
    checkScript: () => undefined,
    fetch: fetchWithProxy(env),
  };
}
