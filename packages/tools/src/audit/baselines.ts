import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  badArgument,
  messageOf,
  quote,
  ThumbwrightError,
  type Frame,
  type Rect,
} from '@thumbwright/core';
import { decodeImage, encodePng } from '@thumbwright/imaging';
import * as z from 'zod';
import { writeFilesAtomic } from '../write-files.ts';

export interface Mask {
  target: string;
  /** In pixels of the baseline. */
  areas: Rect[];
}

export interface Baseline {
  frame: Frame;
  /** Where the masks lay when it was saved. A text that has since grown shorter covered more. */
  masks: Mask[];
}

const rect = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });
const MASK_FILE = z.object({
  version: z.literal(1),
  masks: z.array(z.object({ target: z.string(), areas: z.array(rect) })),
});

export function checkName(name: string): void {
  // Windows keeps these names for devices, whatever follows the dot.
  const reserved = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,79}$/u.test(name) && !reserved) return;
  const cause = `the baseline ${quote(name, 100)} is not a plain file name`;
  throw badArgument(cause, 'Use up to 80 letters, digits, - and _.');
}

export function baselinePath(folder: string, name: string): string {
  return join(folder, `${name.replace(/\.png$/i, '')}.png`);
}

const maskPath = (path: string): string => path.replace(/png$/, 'masks.json');

/** Undefined only when there is none. A damaged one is an error, so that it is never replaced unasked. */
export async function loadBaseline(path: string): Promise<Baseline | undefined> {
  const [picture, masks] = await Promise.all([readIfThere(path), readIfThere(maskPath(path))]);
  if (!picture) return undefined;
  try {
    return {
      frame: await decodeImage(picture),
      masks: masks ? MASK_FILE.parse(JSON.parse(masks.toString())).masks : [],
    };
  } catch (cause) {
    const damaged = cause instanceof ThumbwrightError ? path : maskPath(path);
    const hint = 'Restore it, or pass update=true to save a new baseline.';
    throw new ThumbwrightError('BAD_IMAGE', `${damaged} is damaged`, hint, { cause });
  }
}

export async function saveBaseline(path: string, { frame, masks }: Baseline): Promise<void> {
  const picture = await encodePng(frame);
  try {
    await mkdir(dirname(path), { recursive: true });
    const files: [string, string | Uint8Array][] = [[path, picture]];
    if (masks.length > 0)
      files.push([maskPath(path), `${JSON.stringify({ version: 1, masks })}\n`]);
    await writeFilesAtomic(files);
    if (masks.length === 0) await rm(maskPath(path), { force: true });
  } catch (error) {
    throw storageFailed(`${path} could not be written`, error);
  }
}

function readIfThere(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw storageFailed(`${path} could not be read`, error);
  });
}

function storageFailed(what: string, error: unknown): ThumbwrightError {
  const hint = 'Set --baselines to a folder that can be read and written.';
  return new ThumbwrightError('STORAGE_FAILED', `${what}: ${messageOf(error)}`, hint);
}
