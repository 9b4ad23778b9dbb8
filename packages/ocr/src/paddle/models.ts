import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { PaddleModels } from '../types.ts';

/** The models in a folder, under the names that PaddleOCR's ONNX exports commonly have. */
export function modelsIn(folder: string): PaddleModels | undefined {
  let names: string[];
  try {
    names = readdirSync(folder).sort();
  } catch {
    return undefined;
  }
  const [detection, recognition, characters] = [
    /det.*\.onnx$/i,
    /rec.*\.onnx$/i,
    /(keys|dict).*\.txt$|rec.*\.ya?ml$/i,
  ].map((pattern) => names.find((name) => pattern.test(name)));
  if (!detection || !recognition || !characters) return undefined;
  return {
    detection: join(folder, detection),
    recognition: join(folder, recognition),
    characters: join(folder, characters),
  };
}

export function downloadPaths(cacheDir: string): PaddleModels {
  const folder = join(cacheDir, 'PP-OCRv5-mobile');
  return {
    detection: join(folder, 'det.onnx'),
    recognition: join(folder, 'rec.onnx'),
    characters: join(folder, 'rec.yml'),
  };
}

export function downloadedModels(cacheDir: string): PaddleModels | undefined {
  const paths = downloadPaths(cacheDir);
  return Object.values(paths).every((path: string) => existsSync(path)) ? paths : undefined;
}
