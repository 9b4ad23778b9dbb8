import { readdir, readFile, stat } from 'node:fs/promises';
import { extname, join, resolve, sep } from 'node:path';
import {
  badArgument,
  messageOf,
  quote,
  ThumbwrightError,
  writeFileAtomic,
  type Frame,
} from '@thumbwright/core';
import { decodeImage, encodePng } from '@thumbwright/imaging';

const MAX_BYTES = 20_000_000;
const IMAGE_FILE = /\.(png|jpe?g|webp)$/i;

/** Returns the real path of a file that a target names, or throws if it may not be read. */
export type LocateFile = (path: string) => Promise<string>;

/** Loads and saves template images by name: in one folder, or else at a path of their own. */
export class Templates {
  readonly #folder: string;
  readonly #locate: LocateFile;

  constructor(folder: string, locate: LocateFile = (path) => Promise.resolve(resolve(path))) {
    this.#locate = locate;
    this.#folder = folder;
  }

  async load(name: string): Promise<Frame> {
    const frame = await this.tryLoad(name);
    if (frame) return frame;
    const saved = (await readdir(this.#folder).catch(() => [])).filter((f) => IMAGE_FILE.test(f));
    const known = saved.length > 0 ? `, or use one of: ${saved.slice(0, 20).join(', ')}` : '';
    const cause = `there is no template ${quote(name, 200)} in ${this.#folder} or at that path`;
    throw new ThumbwrightError('BAD_IMAGE', cause, `Cut one with save_template${known}.`);
  }

  async tryLoad(name: string): Promise<Frame | undefined> {
    const file = IMAGE_FILE.test(name) ? name : `${name}.png`;
    for (const path of await this.#candidatePaths(file)) {
      const info = await stat(path).catch(() => undefined);
      if (!info?.isFile()) continue;
      try {
        if (info.size > MAX_BYTES) throw new Error('it is over 20 MB');
        return await decodeImage(await readFile(path));
      } catch (error) {
        const cause = `the template ${quote(path)} cannot be read: ${messageOf(error)}`;
        throw new ThumbwrightError('BAD_IMAGE', cause, 'Use a PNG, JPEG or WebP picture.');
      }
    }
    return undefined;
  }

  /** Returns the file's name and path. `name` must be a plain file name. */
  async save(
    name: string,
    frame: Frame,
    replace: boolean,
  ): Promise<{ file: string; path: string }> {
    const file = extname(name).toLowerCase() === '.png' ? name : `${name}.png`;
    if (!/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,100}$/u.test(file)) {
      const cause = `${quote(name, 120)} is not a plain file name`;
      throw badArgument(cause, 'Use letters, digits, - and _.');
    }
    const path = join(this.#folder, file);
    if (!replace && (await stat(path).catch(() => undefined))) {
      const hint = 'Choose another name, or pass replace=true.';
      throw badArgument(`the template ${file} exists`, hint);
    }
    try {
      await writeFileAtomic(path, await encodePng(frame), { mkdir: true });
    } catch (error) {
      const cause = `${path} could not be written: ${messageOf(error)}`;
      throw new ThumbwrightError(
        'STORAGE_FAILED',
        cause,
        'Choose another name, or set --templates to a writable folder.',
      );
    }
    return { file, path };
  }

  async #candidatePaths(file: string): Promise<string[]> {
    const inFolder = resolve(this.#folder, file);
    if (!inFolder.startsWith(join(resolve(this.#folder), sep))) return [await this.#locate(file)];
    const elsewhere = await this.#locate(file).catch(() => undefined);
    return elsewhere === undefined ? [inFolder] : [inFolder, elsewhere];
  }
}
