import { hasCode, type Rect, type ThumbwrightError } from '@thumbwright/core';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { Camera } from './camera.ts';
import type { Picture, Scene } from './snapshot.ts';

export type Source = 'auto' | 'tree' | 'pixels';

export interface ReadOptions {
  source?: Source;
  /** Which earlier dumps may serve: any that still matches the pixels, a canvas's (default), or none. */
  reuse?: 'any' | 'canvas' | 'none';
  /** An action was just sent, so wait for the screen to calm down. */
  settle?: boolean;
  signal?: AbortSignal;
}

/** What one look at a display brought in, before it has refs. */
export interface Sighting {
  scene: Scene;
  tree?: ElementTree;
  treeError?: ThumbwrightError;
  picture?: Promise<Picture | undefined>;
  captureError?: ThumbwrightError;
  settled?: boolean;
  live?: boolean;
  reused?: boolean;
  changed?: Promise<Rect[]>;
}

/** The pixel half of a sighting. */
export async function seePixels(
  camera: Camera,
  scene: Scene,
  { settle, signal }: ReadOptions,
): Promise<Pick<Sighting, 'picture' | 'settled' | 'captureError'>> {
  try {
    if (!settle) return { picture: Promise.resolve(await camera.look(scene, signal)) };
    const { settled, ...picture } = await camera.settle(scene, signal);
    return { picture: Promise.resolve(picture), settled };
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return { captureError: error };
  }
}

/** Waiting for views to go idle does not wait for what is painted. */
export function needsPixels(tree: ElementTree, { source }: ReadOptions): boolean {
  return source !== 'tree' && (tree.empty || tree.opaque.length > 0);
}

export function isTreeFailure(error: unknown): error is ThumbwrightError {
  return hasCode(error, 'SCREEN_NOT_IDLE', 'DUMP_FAILED', 'AUTOMATION_BUSY');
}

/** The device is there, but this look at its screen came to nothing. */
export function isReadFailure(error: unknown): error is ThumbwrightError {
  return isTreeFailure(error) || hasCode(error, 'SECURE_SCREEN', 'CAPTURE_FAILED', 'OCR_FAILED');
}
