import { readFile, stat } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import {
  findFile,
  pullToDisk,
  pullToMemory,
  pushChecked,
  pushOver,
  statFile,
} from '@thumbwright/android/files';
import { badArgument, messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import { confineOnDevice, type HostRoot } from '@thumbwright/policy';
import { deviceTool, flag, type Profile } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf } from '../shared.ts';

const MAX_PUSH_BYTES = 2 ** 30;
const MAX_ARTIFACT_BYTES = 50 * 2 ** 20;

const filePath = z.string().min(1).max(4000);
const replace = flag.describe('Overwrite a file that is there');

/** An app's own folder in shared storage counts as naming that app. */
function ownerOf({ device_path }: { device_path: string }): string[] | undefined {
  const owner = /\/Android\/(?:data|obb|media)\/([^/]+)/i.exec(posix.normalize(device_path))?.[1];
  return owner === undefined ? undefined : [owner];
}

function exists(name: string): ThumbwrightError {
  const hint = 'Choose another name, or pass replace=true.';
  return badArgument(`${quote(name, 200)} exists`, hint);
}

async function readWhole(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_PUSH_BYTES) throw new Error('it is over 1 GiB');
    return await readFile(file);
  } catch (error) {
    const cause = `${quote(file, 200)} cannot be read: ${messageOf(error)}`;
    throw badArgument(cause, 'Name a readable file of up to 1 GiB.');
  }
}

const pushFile = deviceTool({
  name: 'push_file',
  description: 'Copy a file from the project folder to the device.',
  effect: 'change',
  args: {
    local_path: filePath.describe('Under the host root, by default the working directory'),
    device_path: filePath.describe('A file or folder under /sdcard or /data/local/tmp'),
    replace,
  },
  permit: (args) => void confineOnDevice(args.device_path),
  apps: ownerOf,
  async run(args, context) {
    const { hostRoot, signal } = context;
    const source = await hostRoot.readable(args.local_path);
    const phone = await adbOf(context);
    const named = confineOnDevice(args.device_path);
    const isFolder =
      named.endsWith('/') || (await statFile(phone, named, signal))?.kind === 'folder';
    const target = isFolder ? confineOnDevice(`${named}/${basename(args.local_path)}`) : named;
    const old = await statFile(phone, target, signal);
    if (old && !args.replace) throw exists(target);
    const data = await readWhole(source);
    await (old?.kind === 'file' ? pushOver : pushChecked)(phone, data, target, signal);
    return {
      lines: [`pushed ${data.length} bytes to ${quote(target)}`],
      data: { device_path: target, size: data.length },
    };
  },
});

/** A folder takes the file under the name that it has on the device. */
async function placeFor(root: HostRoot, local: string, remote: string): Promise<string> {
  const found = await stat(await root.locate(local)).catch(() => undefined);
  const isFolder = /[\\/]$/.test(local) || found?.isDirectory();
  return root.writable(isFolder ? join(local, posix.basename(remote)) : local);
}

const pullFile = deviceTool({
  name: 'pull_file',
  description: 'Copy a file from the device, as a resource or into the project folder.',
  effect: 'local',
  args: {
    device_path: filePath.describe('Under /sdcard or /data/local/tmp'),
    local_path: filePath
      .optional()
      .describe('A file or folder under the host root; default: a resource'),
    replace,
  },
  permit: (args) => void confineOnDevice(args.device_path),
  apps: ownerOf,
  async run(args, context) {
    const { hostRoot, session, signal } = context;
    const target = args.local_path && (await placeFor(hostRoot, args.local_path, args.device_path));
    if (target && !args.replace && (await stat(target).catch(() => undefined)))
      throw exists(target);
    const phone = await adbOf(context);
    const file = await findFile(phone, confineOnDevice(args.device_path), signal);
    if (target) {
      const size = await pullToDisk(phone, file, target, signal);
      return { lines: [`pulled ${size} bytes to ${quote(target)}`], data: { path: target, size } };
    }
    const data = await pullToMemory(phone, file, MAX_ARTIFACT_BYTES, signal);
    const name = posix
      .basename(file.path)
      .replace(/[^\w.-]/g, '_')
      .slice(-100);
    const { uri, path, size } = await session.artifacts.save(
      `${session.nextId('f')}-${name}`,
      data,
    );
    return { lines: [`pulled ${size} bytes to ${uri} (${path})`], data: { uri, path, size } };
  },
});

export const files: Profile = { name: 'files', tools: [pushFile, pullFile] };
