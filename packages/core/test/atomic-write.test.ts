import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { writeFileAtomic } from '../src/index.ts';

const MODULE = new URL('../src/atomic-write.ts', import.meta.url).href;

let folder: string;
let path: string;
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'atomic-'));
  path = join(folder, 'file');
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

const text = (): string => fs.readFileSync(path, 'utf8');
const mode = (): number => fs.statSync(path).mode & 0o777;

/** Runs `code` in another process, after the shell command `setUp`, and gives what it printed. */
function inChild(setUp: string, code: string): string {
  const script = `import { writeFileAtomic } from '${MODULE}'; const path = process.argv[1]; ${code}`;
  const node = [process.execPath, '--input-type=module', '-e', script, path];
  return spawnSync('sh', ['-c', `${setUp}; "$@" | cat`, 'sh', ...node], { encoding: 'utf8' })
    .stdout;
}

describe.skipIf(process.platform === 'win32')('writeFileAtomic', () => {
  it('gives a new file the mode asked for, and lets an old one keep its own', async () => {
    await writeFileAtomic(path, 'one', { mode: 0o600 });
    expect(mode()).toBe(0o600);
    fs.chmodSync(path, 0o775);
    await writeFileAtomic(path, Buffer.from('two'), { mode: 0o600 });
    expect([text(), mode(), fs.readdirSync(folder)]).toEqual(['two', 0o775, ['file']]);
  });

  it('writes through links, whether or not the file is there yet', async () => {
    const link = join(folder, 'link');
    fs.symlinkSync('file', link);
    for (const content of ['made', 'replaced']) {
      await writeFileAtomic(link, content);
      expect([text(), fs.readlinkSync(link)]).toEqual([content, 'file']);
    }
  });

  it('refuses a read-only file, even for root', async () => {
    fs.writeFileSync(path, 'kept', { mode: 0o444 });
    await expect(writeFileAtomic(path, 'new')).rejects.toThrow(/EACCES.*read-only/);
    expect([text(), mode()]).toEqual(['kept', 0o444]);
  });

  it('names the file when its folder is missing, and takes the longest name', async () => {
    await expect(writeFileAtomic(join(path, 'inner'), '')).rejects.toThrow(join(path, 'inner'));
    path = join(folder, 'n'.repeat(255));
    await writeFileAtomic(path, 'long');
    expect(text()).toBe('long');
  });

  it('shows the old content until the last piece, and keeps it when the source fails', async () => {
    fs.writeFileSync(path, 'old');
    await writeFileAtomic(path, async (append) => {
      await append(Buffer.from('a'));
      expect(text()).toBe('old');
      await append(Buffer.from('b'));
    });
    const failing = writeFileAtomic(path, async (append) => {
      await append(Buffer.from('c'));
      throw new Error('unplugged');
    });
    await expect(failing).rejects.toThrow('unplugged');
    expect([text(), fs.readdirSync(folder)]).toEqual(['ab', ['file']]);
  });

  it('keeps the old content when only part of the new fits', () => {
    fs.writeFileSync(path, 'old');
    const code = `await writeFileAtomic(path, 'x'.repeat(9000)).catch((e) => console.log(e.code));`;
    expect(inChild('ulimit -f 1', code)).toBe('EFBIG\n');
    expect([text(), fs.readdirSync(folder)]).toEqual(['old', ['file']]);
  });

  it('leaves no draft when the process exits half-way', () => {
    const code = `await writeFileAtomic(path, async () => { console.log('begun'); process.exit(); });`;
    expect(inChild(':', code)).toBe('begun\n');
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it('writes straight into a pipe', () => {
    expect(inChild(':', `await writeFileAtomic('/dev/stdout', 'piped');`)).toBe('piped');
  });
});
