import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gunzipSync } from 'node:zlib';
import { sh, type AdbDevice, type ShellResult } from '@thumbwright/adb';
import { ThumbwrightError } from '@thumbwright/core';
import { commandFailed, runReadOnly } from './commands.ts';

const MAX_TEXT_BYTES = 32 * 1024 * 1024;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b, 0x08]);

interface JoinOptions {
  /** A file to fetch and then remove. It comes first among the results, empty if it is missing. */
  takeFile?: string;
  signal?: AbortSignal;
}

/**
 * Runs read-only commands side by side in one round trip, and gives the text of each, errors
 * included. The text is compressed on the way, since a `dumpsys` is often 100 KB.
 */
export async function readJoined(
  device: AdbDevice,
  commands: readonly (readonly string[])[],
  { takeFile, signal }: JoinOptions,
): Promise<Buffer[]> {
  const separator = randomUUID();
  // The stages of a pipeline run at the same time. Each keeps its own text, and prints it after
  // that of the stages before. So no command waits on a full pipe while it holds a lock of Android's.
  const stages = commands.map((argv, at) => {
    const passOn = at > 0 || takeFile ? sh`cat; ` : sh``;
    return sh`(text=$(${argv} 2>&1); ${passOn}print -r -- "$text"${separator})`;
  });
  if (takeFile) {
    stages.unshift(sh`(cat ${takeFile} 2>/dev/null; print ${separator}; rm -f ${takeFile})`);
  }
  const { argv } = stages.reduceRight((rest, stage) => sh`${stage} | ${rest}`, sh`gzip -1`);
  const name = commands[0]?.[0] ?? 'cat';
  const result = await runReadOnly(device, argv, { name, signal });
  const output = await gunzipOutput(result, MAX_TEXT_BYTES);
  const texts = output ? splitAfter(output, `${separator}\n`) : [];
  if (texts.length === stages.length) return texts;
  throw commandFailed([name], { ...result, stdout: Buffer.alloc(0) });
}

function splitAfter(output: Buffer, ending: string): Buffer[] {
  const parts: Buffer[] = [];
  for (let start = 0, end; (end = output.indexOf(ending, start)) >= 0;) {
    parts.push(output.subarray(start, end));
    start = end + ending.length;
  }
  return parts;
}

/** Unpacks what `gzip` wrote, after any text that came first. Undefined if it is missing or cut short. */
export async function gunzipOutput(
  { stdout }: ShellResult,
  maxBytes: number,
  frameBytes?: number,
): Promise<Buffer | undefined> {
  const start = stdout.indexOf(GZIP_MAGIC);
  if (start < 0) return undefined;
  try {
    const [packed, options] = [stdout.subarray(start), { maxOutputLength: maxBytes }];
    // Text unpacks in less time than the thread pool takes to answer.
    if (frameBytes === undefined) return gunzipSync(packed, options);
    return await promisify(gunzip)(packed, { ...options, chunkSize: frameBytes });
  } catch (error) {
    if (!(error instanceof RangeError)) return undefined;
    const cause = `the device's answer unpacks to more than ${maxBytes} bytes`;
    throw new ThumbwrightError('TOO_LARGE', cause, 'Ask for less output.');
  }
}
