import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, posix } from 'node:path';
import {
  badArgument,
  messageOf,
  quote,
  ThumbwrightError,
  writeFileAtomic,
} from '@thumbwright/core';
import { ARTIFACT_URI } from '@thumbwright/runtime';
import { exitThrough } from '@thumbwright/settings';
import { JSON_FLAG, print, readArguments, type Command } from '../command.ts';
import { TRANSFER_MS } from '../remote/rig.ts';
import { RigSession } from '../remote/session.ts';

export const upload: Command = {
  usage: '<file> [name]',
  summary: 'Send an APK, template or other file to a rig (--server)',
  onRig: true,
  async run(argv) {
    const { settings, flags, positionals } = readArguments(argv, JSON_FLAG, 2);
    const [file = '', name = basename(file)] = positionals;
    const session = new RigSession(settings);
    const info = await stat(file).catch(() => undefined);
    if (!info?.isFile()) {
      throw badArgument(`${quote(file, 200)} is not a file`, 'Name one.');
    }
    const path = `sessions/${await session.id()}/files/${escaped(name)}`;
    await session.rig.request(path, { method: 'PUT', body: await openAsBlob(file) }, TRANSFER_MS);
    const bytes = info.size;
    print(
      flags.json
        ? JSON.stringify({ name, bytes })
        : `uploaded ${bytes} bytes; tools know it as ${name}`,
    );
    return 0;
  },
};

export const download: Command = {
  usage: '<uri | name> [--out FILE]',
  summary: "Fetch an artifact, or one of the session's files, from a rig",
  onRig: true,
  async run(argv) {
    const own = { out: { type: 'string' }, ...JSON_FLAG } as const;
    const { settings, flags, positionals } = readArguments(argv, own, 1);
    const [name = ''] = positionals;
    const session = new RigSession(settings);
    const what = name.startsWith(ARTIFACT_URI)
      ? `artifacts/${escaped(name.slice(ARTIFACT_URI.length))}`
      : `files/${escaped(name)}`;
    const { body } = await session.rig.request(
      `sessions/${await session.id()}/${what}`,
      {},
      TRANSFER_MS,
    );
    const { out: path = posix.basename(name) } = flags;
    // Ctrl+C then ends the process in order, which removes the part that has arrived.
    exitThrough(() => Promise.resolve());
    try {
      await writeFileAtomic(path, async (append) => {
        for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) await append(chunk);
      });
    } catch (error) {
      await body?.cancel().catch(() => undefined);
      const hint = 'Try again, or give --out a file that can be written.';
      throw new ThumbwrightError('STORAGE_FAILED', messageOf(error), hint);
    }
    print(flags.json ? JSON.stringify({ path }) : path);
    return 0;
  },
};

/** A URL would resolve `..` before the rig saw it. */
function escaped(name: string): string {
  const parts = name.split('/');
  if (parts.every((part) => !/^\.{0,2}$/.test(part)))
    return parts.map(encodeURIComponent).join('/');
  const cause = `${quote(name, 200)} is not a name on the rig`;
  throw badArgument(cause, 'Give one such as app.apk or suite/config.yaml.');
}
