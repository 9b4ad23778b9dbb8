import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { quote, ThumbwrightError } from '@thumbwright/core';
import { downloadedModels, modelsIn } from './paddle/models.ts';
import type { EngineSetup, OcrOptions } from './types.ts';

export interface EngineChoice {
  setup: EngineSetup;
  warning?: string;
}

/** Looks at what is installed, and loads none of it. */
export function chooseEngine({ engine = 'auto', ...options }: OcrOptions): EngineChoice {
  if (engine === 'tesseract') return { setup: { engine } };
  const cacheDir = resolve(options.cacheDir ?? join(homedir(), '.cache', 'thumbwright', 'ocr'));
  const folder = options.models && resolve(options.models);
  const models = folder ? modelsIn(folder) : downloadedModels(cacheDir);
  if (engine === 'auto' && !folder && !models) return { setup: { engine: 'tesseract' } };

  const unavailable = (cause: string, hint: string): EngineChoice => {
    if (engine === 'paddle') throw new ThumbwrightError('OCR_FAILED', cause, hint);
    return { setup: { engine: 'tesseract' }, warning: `${cause}; using tesseract. ${hint}` };
  };
  if (folder && !models) {
    return unavailable(
      `${quote(folder)} does not hold PaddleOCR's models`,
      'Put *det*.onnx, *rec*.onnx and the character list (*keys*.txt, *dict*.txt or *rec*.yml) there.',
    );
  }
  const runtime = findRuntime([join(cacheDir, 'package.json'), import.meta.url]);
  if (!runtime) {
    return unavailable(
      'PaddleOCR needs onnxruntime-node, which is not installed',
      `Run: npm install --ignore-scripts --prefix "${cacheDir}" onnxruntime-node`,
    );
  }
  return { setup: { engine: 'paddle', runtime, cacheDir, models } };
}

function findRuntime(importers: string[]): string | undefined {
  for (const importer of importers) {
    try {
      return createRequire(importer).resolve('onnxruntime-node');
    } catch {
      // Not there; try the next place.
    }
  }
  return undefined;
}
