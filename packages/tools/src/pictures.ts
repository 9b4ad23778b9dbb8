import { asError, type Frame } from '@thumbwright/core';
import { encodePng } from '@thumbwright/imaging';
import type { Artifact, Context } from '@thumbwright/runtime';

/** Saves a frame at full size. The picture is still worth having if that fails, so it only says why. */
export async function saveOriginal(
  { session }: Context,
  id: string,
  frame: Frame,
): Promise<{ artifact?: Artifact; notes: string[] }> {
  try {
    return {
      artifact: await session.artifacts.save(`${id}.png`, await encodePng(frame)),
      notes: [],
    };
  } catch (error) {
    return { notes: [asError(error).message] };
  }
}
