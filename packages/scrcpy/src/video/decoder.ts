import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { findProgram, quote } from '@thumbwright/core';
import { outputOf, tieToProcess } from '../programs.ts';
import { atLeast } from '../versions.ts';
import type { Format } from './format.ts';

export interface Ffmpeg {
  path: string;
  version: string;
}

/** Finds ffmpeg by name or path. Undefined when there is none that runs. */
export async function findFfmpeg(given = 'ffmpeg'): Promise<Ffmpeg | undefined> {
  const path = /[\\/]/.test(given) ? given : findProgram(given);
  if (path === undefined) return undefined;
  const version = /^ffmpeg version n?(\S+)/.exec(await outputOf(path, '-version', process.env));
  return version?.[1] ? { path, version: version[1] } : undefined;
}

export interface FrameStamp {
  /** Counts the stream's frames from 1. */
  number: number;
  /** The earliest that it can have been captured, in host time. */
  capturedAt: number;
}

// ffmpeg holds a frame back until it sees the start of the next one, which this looks like.
const ACCESS_UNIT_DELIMITER = Buffer.of(0, 0, 0, 1, 0x09, 0xf0);
const MAX_WAITING_FRAMES = 120;
const MAX_WAITING_BYTES = 32 * 1024 * 1024;

/** With no pixel format named, ffmpeg converts nothing, and so leaves the range as it was. */
function argumentsFor({ version }: Ffmpeg): string[] {
  const old = /^\d+\./.test(version) && !atLeast(version, 5, 1);
  return [
    '-loglevel error -probesize 32 -analyzeduration 0 -fpsprobesize 0 -flags low_delay -threads 1',
    `-f h264 -i pipe:0 -threads 1 ${old ? '-vsync' : '-fps_mode'} passthrough`,
    '-flush_packets 1 -f rawvideo pipe:1',
  ].flatMap((part) => part.split(' '));
}

/** One ffmpeg process, for one format. Given another size, it would silently scale to the first. */
export class Decoder {
  readonly format: Format;
  /** The newest whole picture. Its bytes are reused, so read them before any await. */
  latest?: FrameStamp & { planes: Buffer };
  /** Why the decoder has stopped. */
  failure?: string;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #onChange: () => void;
  // Pictures come out in order. If one is lost, those after it only look older than they are.
  readonly #waiting: FrameStamp[] = [];
  #filling: Buffer;
  #filled = 0;
  #said = '';

  constructor(ffmpeg: Ffmpeg, format: Format, config: Buffer, onChange: () => void) {
    this.format = format;
    this.#onChange = onChange;
    this.#filling = Buffer.allocUnsafe((format.width * format.height * 3) / 2);
    this.#child = spawn(ffmpeg.path, argumentsFor(ffmpeg), { windowsHide: true });
    this.#child.on('error', ({ message }) => this.stop(`ffmpeg did not start: ${quote(message)}`));
    tieToProcess(this.#child);
    const { stdin, stdout, stderr } = this.#child;
    stdout.on('data', (chunk: Buffer) => this.#collect(chunk));
    stderr.on(
      'data',
      (chunk: Buffer) => (this.#said = (this.#said + chunk.toString()).slice(-500)),
    );
    // A broken pipe is followed by the exit, which says more.
    stdin.on('error', () => undefined).write(config);
    this.#child.on('close', () => {
      const last = this.#said.trim().split('\n').at(-1);
      this.stop(last ? `ffmpeg stopped: ${quote(last, 200)}` : 'ffmpeg stopped');
    });
  }

  decode(data: Buffer, stamp: FrameStamp): void {
    const { stdin } = this.#child;
    if (this.#waiting.length >= MAX_WAITING_FRAMES || stdin.writableLength > MAX_WAITING_BYTES) {
      this.stop('ffmpeg fell behind the stream; a smaller maximum size would help');
    }
    if (this.failure !== undefined) return;
    this.#waiting.push(stamp);
    stdin.write(Buffer.concat([data, ACCESS_UNIT_DELIMITER]));
  }

  stop(reason: string): void {
    if (this.failure !== undefined) return;
    this.failure = reason;
    this.latest = undefined;
    this.#child.stdin.destroy();
    if (this.#child.pid !== undefined) this.#child.kill('SIGKILL');
    this.#onChange();
  }

  #collect(chunk: Buffer): void {
    for (let at = 0; at < chunk.length && this.failure === undefined;) {
      const copied = chunk.copy(this.#filling, this.#filled, at);
      at += copied;
      this.#filled += copied;
      if (this.#filled < this.#filling.length) return;
      const stamp = this.#waiting.shift();
      if (!stamp) return this.stop('ffmpeg gave more pictures than the stream has frames');
      const spare = this.latest?.planes ?? Buffer.allocUnsafe(this.#filling.length);
      this.latest = { ...stamp, planes: this.#filling };
      this.#filling = spare;
      this.#filled = 0;
      this.#onChange();
    }
  }
}
