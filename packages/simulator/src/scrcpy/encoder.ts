import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Size } from '../ui/rect.ts';

const CHUNK_HEADER_BYTES = 8;

/** An ffmpeg that reads a display's RGBA on stdin, and encodes it as a phone would. */
export function spawnEncoder(
  from: Size,
  to: Size,
  fps: number,
  output: string[],
): ChildProcessWithoutNullStreams {
  const args = [
    `-loglevel quiet -probesize 32 -f rawvideo -pix_fmt rgba -s ${from.width}x${from.height}`,
    `-r ${fps} -i pipe:0 -sws_flags fast_bilinear`,
    `-vf scale=${to.width}:${to.height}:out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p`,
    '-c:v libx264 -preset ultrafast -tune zerolatency -threads 1 -qp 18 -g 60',
  ].flatMap((part) => part.split(' '));
  const child = spawn('ffmpeg', [...args, ...output], { windowsHide: true });
  child.stdin.on('error', () => undefined);
  return child;
}

/** Gives one H.264 access unit for each picture. */
export class Encoder {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly output: AsyncIterator<Buffer>;
  private pending = Buffer.alloc(0);
  private pastHeader = false;

  constructor(from: Size, to: Size) {
    // AVI is the simplest container that tells where each frame ends.
    this.child = spawnEncoder(from, to, 60, ['-flush_packets', '1', '-f', 'avi', 'pipe:1']);
    this.child.on('error', () => this.child.stdout.destroy());
    this.output = this.child.stdout[Symbol.asyncIterator]();
  }

  /** Encodes one picture. Returns undefined when there is no working ffmpeg. */
  async encode(rgba: Buffer): Promise<Buffer | undefined> {
    this.child.stdin.write(rgba);
    for (;;) {
      const unit = this.nextChunk();
      if (unit) return unit;
      const next = await this.output.next().catch(() => undefined);
      if (!next || next.done) return undefined;
      this.pending = Buffer.concat([this.pending, next.value]);
    }
  }

  stop(): void {
    this.child.stdin.destroy();
    this.child.kill('SIGKILL');
  }

  private nextChunk(): Buffer | undefined {
    if (!this.pastHeader) {
      const at = this.pending.indexOf('movi');
      if (at < 0) return undefined;
      this.pending = this.pending.subarray(at + 4);
      this.pastHeader = true;
    }
    if (this.pending.length < CHUNK_HEADER_BYTES) return undefined;
    const end = CHUNK_HEADER_BYTES + this.pending.readUInt32LE(4);
    const padded = end + (end % 2);
    if (this.pending.length < padded) return undefined;
    const unit = this.pending.subarray(CHUNK_HEADER_BYTES, end);
    this.pending = this.pending.subarray(padded);
    return unit.length > 0 ? unit : this.nextChunk();
  }
}

const START_CODE = Buffer.of(0, 0, 1);
const PARAMETER_SETS = [7, 8];

/** MediaCodec gives the parameter sets apart from the picture, where x264 puts them ahead of it. */
export function splitConfig(unit: Buffer): { config: Buffer; picture: Buffer } {
  let at = unit.indexOf(START_CODE);
  while (PARAMETER_SETS.includes(unit.readUInt8(at + 3) & 0x1f)) {
    at = unit.indexOf(START_CODE, at + 3);
  }
  if (unit[at - 1] === 0) at--;
  return { config: unit.subarray(0, at), picture: unit.subarray(at) };
}

function golomb(value: number): string {
  const digits = (value + 1).toString(2);
  return '0'.repeat(digits.length - 1) + digits;
}

/** A Baseline sequence parameter set, so that a size can be announced with no ffmpeg. */
export function bareConfig({ width, height }: Size): Buffer {
  const [columns, rows] = [Math.ceil(width / 16), Math.ceil(height / 16)];
  const crop = [0, (columns * 16 - width) / 2, 0, (rows * 16 - height) / 2];
  const order = [0, 0, 2, 1].map(golomb).join('');
  const bits = `${order}0${golomb(columns - 1)}${golomb(rows - 1)}111${crop.map(golomb).join('')}01`;
  const bytes = (bits.match(/.{1,8}/g) ?? []).map((byte) =>
    Number.parseInt(byte.padEnd(8, '0'), 2),
  );
  return Buffer.of(0, 0, 0, 1, 0x67, 66, 0xc0, 51, ...bytes);
}
