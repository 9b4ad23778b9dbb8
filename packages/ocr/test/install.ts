import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ocr, type OcrOptions } from '@thumbwright/ocr';
import { onTestFinished } from 'vitest';

export function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'thumbwright-ocr-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** A cache folder in which the stand-in for onnxruntime-node is installed. */
export function withRuntime(): string {
  const cacheDir = folderWith();
  const runtime = join(cacheDir, 'node_modules', 'onnxruntime-node');
  mkdirSync(runtime, { recursive: true });
  copyFileSync(new URL('fake-runtime.cjs', import.meta.url), join(runtime, 'index.js'));
  return cacheDir;
}

export const fakeModels = (detection = 'detect', characters = 'M\no\nn\n') =>
  folderWith({ 'det.onnx': detection, 'rec.onnx': 'recognise', 'keys.txt': characters });

export function open(options: OcrOptions): Ocr {
  const ocr = new Ocr(options);
  onTestFinished(() => ocr.close());
  return ocr;
}

export const blank = (shade = 255) => ({
  width: 128,
  height: 64,
  data: new Uint8Array(128 * 64 * 4).fill(shade),
});
