import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileAtomic, type Display, type Element } from '@thumbwright/core';

const VERSION = 1;

/** The elements of one display, as some session last read them. */
export interface PublishedScreen {
  /** Like `Date.now()`. */
  time: number;
  width: number;
  height: number;
  elements: Element[];
}

/**
 * Lets a console in any process show what sessions see, without reading the tree itself. Nothing is
 * written unless a console has made the folder, and never what a field holds.
 */
export class PublishedElements {
  readonly #folder: string;
  /** The newest text for each file that is being written. */
  readonly #unwritten = new Map<string, string>();

  constructor(home: string) {
    this.#folder = join(home, 'sightings');
  }

  get wanted(): boolean {
    return existsSync(this.#folder);
  }

  /** Never waits and never fails. */
  add(device: string, { id, width, height }: Display, elements: Element[]): void {
    const kept = elements.map(({ value: _value, ...element }) => element);
    const stored = { version: VERSION, time: Date.now(), width, height, elements: kept };
    this.#store(this.#path(device, id), JSON.stringify(stored));
  }

  /** Records that a call is about to change the device, which outdates what was read before. */
  markAction(device: string): void {
    if (this.wanted) this.#store(this.#path(device, 'action'), String(Date.now()));
  }

  /** When the last such call began, or 0. */
  async lastAction(device: string): Promise<number> {
    return Number(await readFile(this.#path(device, 'action'), 'utf8').catch(() => 0));
  }

  /** Asks every session to record them. Repeat it, since another console may `forget`. */
  async want(): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
  }

  async forget(): Promise<void> {
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async latest(device: string, display: number): Promise<PublishedScreen | undefined> {
    try {
      const text = await readFile(this.#path(device, display), 'utf8');
      const stored = JSON.parse(text) as PublishedScreen & { version?: number };
      return stored.version === VERSION && Array.isArray(stored.elements) ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  #path(device: string, part: number | 'action'): string {
    const name = createHash('sha256').update(device).digest('hex').slice(0, 16);
    return join(this.#folder, `${name}-${part}.json`);
  }

  #store(path: string, text: string): void {
    const writing = this.#unwritten.has(path);
    this.#unwritten.set(path, text);
    if (!writing) void this.#write(path);
  }

  async #write(path: string): Promise<void> {
    for (let text = ''; text !== this.#unwritten.get(path);) {
      text = this.#unwritten.get(path) ?? '';
      await writeFileAtomic(path, text, { mode: 0o600 }).catch(() => undefined);
    }
    this.#unwritten.delete(path);
  }
}
