import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFileAtomic } from '@thumbwright/core';
import type { PaddleModels } from '../types.ts';
import { downloadPaths } from './models.ts';

export interface HubFile {
  path: string;
  bytes: number;
  sha256: string;
}

const DETECTOR =
  'PaddlePaddle/PP-OCRv5_mobile_det_onnx/resolve/e6f4fa85f00e168c862bc462aebca69eef9b3d3d';
const RECOGNISER =
  'PaddlePaddle/PP-OCRv5_mobile_rec_onnx/resolve/ed152b8b495f84de93cda5709d768548a9127622';

/** PaddlePaddle's own ONNX exports (Apache-2.0), at fixed revisions. */
const OFFICIAL: Record<keyof PaddleModels, HubFile> = {
  detection: {
    path: `${DETECTOR}/inference.onnx`,
    bytes: 4_826_518,
    sha256: 'a431985659dc921974177a95adcfbb90fd9e51989a5e04d70d0b75f597b6e61d',
  },
  recognition: {
    path: `${RECOGNISER}/inference.onnx`,
    bytes: 16_534_782,
    sha256: 'da72dc72ca4dc220df0dfde68c1dedc31c58d3e76a25871122e5056227d50092',
  },
  characters: {
    path: `${RECOGNISER}/inference.yml`,
    bytes: 148_345,
    sha256: '5dfeb2777f6d0db8177d8128a8acfcf6e6276dc4ac73ea3bf0dc06d6a5e85d8e',
  },
};

/** Fetches the files that are missing. HF_ENDPOINT names a mirror, as in Hugging Face's clients. */
export async function downloadModels(cacheDir: string, files = OFFICIAL): Promise<PaddleModels> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const paths = downloadPaths(cacheDir);
  for (const part of ['detection', 'recognition', 'characters'] as const) {
    if (existsSync(paths[part])) continue;
    try {
      await writeFileAtomic(paths[part], await fetchChecked(hub, files[part]), { mkdir: true });
    } catch (error) {
      // fetch says only "fetch failed", and keeps the reason in the cause.
      const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
      const said = reason instanceof Error ? reason.message : String(reason);
      throw new Error(`the download of ${hub}/${files[part].path} failed (${said})`);
    }
  }
  return paths;
}

async function fetchChecked(hub: string, file: HubFile): Promise<Buffer> {
  const response = await fetch(`${hub}/${file.path}`);
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > file.bytes) throw new Error('larger than expected');
    chunks.push(chunk);
  }
  const content = Buffer.concat(chunks);
  const sha256 = createHash('sha256').update(content).digest('hex');
  if (sha256 !== file.sha256) throw new Error('wrong checksum');
  return content;
}
