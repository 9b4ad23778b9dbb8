import { readFile, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { badArgument, messageOf, quote } from '@thumbwright/core';
import * as z from 'zod';
import { text } from '../fields.ts';
import { defineCommand } from '../types.ts';
import { recordChange } from './notes.ts';

const MAX_BYTES = 2 ** 30;

async function readMedia(path: string, written: string): Promise<Uint8Array> {
  try {
    const found = await stat(path);
    if (!found.isFile() || found.size === 0) throw new Error('it is empty, or not a file');
    if (found.size > MAX_BYTES) throw new Error('it is over 1 GiB');
    return await readFile(path);
  } catch (error) {
    const cause = `${quote(written, 200)} cannot be read: ${messageOf(error)}`;
    throw badArgument(cause, "Give its path from the flow's folder.");
  }
}

const mediaFile = text.pipe(
  z.string().regex(/\.(png|jpe?g|gif|mp4)$/i, 'must be a .png, .jpg, .jpeg, .gif or .mp4 file'),
);

export const addMedia = defineCommand({
  name: 'addMedia',
  shorthand: 'files',
  args: z.strictObject({
    files: z.preprocess(
      (given) => (typeof given === 'string' ? [given] : given),
      z.array(mediaFile),
    ),
  }),
  files: ({ files }) => [files].flat().filter((file) => typeof file === 'string'),
  async run({ files }, step) {
    for (const file of files) {
      const data = await readMedia(
        await step.host.locate(resolve(step.command.folder, file)),
        file,
      );
      const kind = /\.mp4$/i.test(file) ? 'video' : 'picture';
      step.note(`added ${await step.device.system.addMedia(basename(file), kind, data)}`);
    }
    recordChange(step);
  },
});
