import { posix } from 'node:path';

const WRITABLE = ['/sdcard', '/sdcard/Download', '/data/local/tmp'];
const FOLDERS = ['/', '/data', '/data/local', '/dev', '/proc', '/system', ...WRITABLE];

/** A path that needs no resolving. A frame's checksums name hundreds of those. */
const PLAIN_PATH = /^\/data(\/[\w-][\w.-]*)+$/;

/** The shell starts in `/`, and `/sdcard` is a link. */
function resolve(path: string): string {
  if (PLAIN_PATH.test(path)) return path;
  return posix.resolve('/', path).replace(/^\/storage\/emulated\/0(?=\/|$)/, '/sdcard');
}

const isWritable = (path: string): boolean => WRITABLE.some((top) => path.startsWith(`${top}/`));

export class Files {
  /** Paths that `stat` calls symbolic links. They lead nowhere. */
  readonly links = new Set<string>();
  private readonly folders = new Set(FOLDERS);
  private readonly contents = new Map<string, Buffer>();

  read(path: string): Buffer | undefined {
    const full = resolve(path);
    return full === '/dev/null' ? Buffer.alloc(0) : this.contents.get(full);
  }

  /** Writes a file. Returns false where the shell user may not write. */
  write(path: string, data: Buffer): boolean {
    const full = resolve(path);
    if (full === '/dev/null') return true;
    if (this.folders.has(full) || !this.folders.has(posix.dirname(full))) return false;
    if (!isWritable(full)) return false;
    this.contents.set(full, data);
    return true;
  }

  /** Makes a folder and its parents where the shell user may write, as adbd does for a push. */
  makeFolder(path: string): void {
    const full = resolve(path);
    if (!isWritable(full) || this.contents.has(full)) return;
    this.makeFolder(posix.dirname(full));
    if (this.folders.has(posix.dirname(full))) this.folders.add(full);
  }

  remove(path: string): boolean {
    return this.contents.delete(resolve(path));
  }

  removeFolder(path: string): boolean {
    const folder = resolve(path);
    if (!isWritable(folder) || !this.folders.delete(folder)) return false;
    for (const entries of [this.folders, this.contents]) {
      for (const entry of entries.keys()) if (entry.startsWith(`${folder}/`)) entries.delete(entry);
    }
    return true;
  }

  /** The names in a folder, or undefined if it is not one. */
  list(path: string): string[] | undefined {
    const folder = resolve(path);
    if (!this.folders.has(folder)) return undefined;
    return [...this.folders, ...this.contents.keys()]
      .filter((entry) => entry !== '/' && posix.dirname(entry) === folder)
      .map((entry) => posix.basename(entry))
      .sort();
  }
}
