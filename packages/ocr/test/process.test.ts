import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { blank, fakeModels, folderWith, open, withRuntime } from './install.ts';

function fakePaddle(behaviour: string, timeoutMs?: number) {
  const models = fakeModels(behaviour);
  const detector = join(models, 'det.onnx');
  return {
    ocr: open({ engine: 'paddle', cacheDir: withRuntime(), models, timeoutMs }),
    become: (next: string) => writeFileSync(detector, next),
    pid: () =>
      vi.waitFor(() => {
        const pid = Number(readFileSync(`${detector}.pid`, 'utf8'));
        expect(pid).toBeGreaterThan(0);
        return pid;
      }, 30_000),
  };
}

test('replaces a worker that died', async () => {
  const { ocr, become } = fakePaddle('crash');
  await expect(ocr.read(blank())).rejects.toMatchObject({ code: 'OCR_FAILED' });
  become('detect');
  expect((await ocr.read(blank())).lines).toMatchObject([{ text: 'Moon' }]);
});

test('gives up at the deadline', async () => {
  await expect(fakePaddle('hang', 200).ocr.read(blank())).rejects.toMatchObject({
    code: 'OCR_FAILED',
    message: expect.stringContaining('no answer in 200 ms'),
  });
});

test('cancels a running read, and close ends the worker and what waits for it', async () => {
  const { ocr, pid } = fakePaddle('hang');
  const cancel = new AbortController();
  const running = ocr.read(blank(), { signal: cancel.signal });
  const waiting = ocr.read(blank(0)).catch((error: unknown) => error);
  const worker = await pid();
  cancel.abort();
  await expect(running).rejects.toMatchObject({ code: 'CANCELLED' });
  await ocr.close();
  expect(await waiting).toMatchObject({ code: 'OCR_FAILED', message: 'the reader was closed' });
  expect(() => process.kill(worker, 0)).toThrow(/ESRCH/);
});

test('answers a known frame without the worker, by content and not by identity', async () => {
  const { ocr, become, pid } = fakePaddle('detect');
  const frame = blank();
  const first = await ocr.read(frame);
  const expected = structuredClone(first);
  first.lines[0]!.bounds.left = -1;
  // With no worker to ask, only what is remembered can be read.
  become('crash');
  process.kill(await pid());

  expect(await ocr.read(blank())).toEqual(expected);
  frame.data[0] = 0;
  await expect(ocr.read(frame)).rejects.toMatchObject({ code: 'OCR_FAILED' });
});

test.each([
  ['a short buffer', { ...blank(), height: 65 }, undefined],
  ['an empty frame', { width: 0, height: 0, data: new Uint8Array() }, undefined],
  ['a region outside', blank(), { left: 200, top: 0, right: 300, bottom: 9 }],
  ['a region that is no number', blank(), { left: NaN, top: 0, right: 30, bottom: 9 }],
])('refuses %s', async (_, frame, region) => {
  await expect(open({ engine: 'tesseract' }).read(frame, { region })).rejects.toMatchObject({
    code: 'OCR_FAILED',
  });
});

test('a program that never closes it exits, with stdout and its folder untouched', async () => {
  const options = [{ engine: 'tesseract' }, { cacheDir: withRuntime(), models: fakeModels() }];
  const program = `
    import { Ocr } from ${JSON.stringify(new URL('../src/index.ts', import.meta.url))};
    for (const options of ${JSON.stringify(options)}) {
      const { engine } = await new Ocr(options).read({ width: 128, height: 64, data: new Uint8Array(32768) });
      console.log(engine);
    }`;
  const cwd = folderWith();
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', program],
    { cwd, timeout: 50_000 },
  );
  expect(stdout).toBe('tesseract\npaddle\n');
  expect(readdirSync(cwd)).toEqual([]);
});
