import { posix } from 'node:path';

const WRITABLE = ['/sdcard', '/sdcard/Download', '/data/local/tmp'];
const FOLDERS = ['/', '/data', '/data/local', '/dev', '/proc', '/system', ...WRITABLE];

/** The shell starts in `/`, and `/sdcard` is a link. */
function resolve(path: string): string {
  return posix.resolve('/', path).replace(/^\/storage\/emulated\/0(?=\/|$)/, '/sdcard');
}

export class Files {
  private readonly contents = new Map<string, Buffer>();

  read(path: string): Buffer | undefined {
    return resolve(path) === '/dev/null' ? Buffer.alloc(0) : this.contents.get(resolve(path));
  }

  /** False where the shell user may not write. */
  write(path: string, data: Buffer): boolean {
    const full = resolve(path);
    if (full === '/dev/null') return true;
    if (FOLDERS.includes(full) || !WRITABLE.includes(posix.dirname(full))) return false;
    this.contents.set(full, data);
    return true;
  }

  remove(path: string): boolean {
    return this.contents.delete(resolve(path));
  }

  /** The names in a folder, or undefined if it is not one. */
  list(path: string): string[] | undefined {
    const folder = resolve(path);
    if (!FOLDERS.includes(folder)) return undefined;
    return [...FOLDERS, ...this.contents.keys()]
      .filter((entry) => entry !== '/' && posix.dirname(entry) === folder)
      .map((entry) => posix.basename(entry))
      .sort();
  }
}
