import type { AdbDevice } from '@thumbwright/adb';
import { throwIfAborted, type Frame, type Size } from '@thumbwright/core';
import { streamFailed } from '../reader.ts';
import { Condition, within } from '../wait.ts';
import type { CaptureClock } from './clock.ts';
import { Decoder, type Ffmpeg, type FrameStamp } from './decoder.ts';
import { parseFormat, type Format } from './format.ts';
import { Geometry } from './geometry.ts';
import type { Packet } from './packets.ts';
import { toRgba } from './rgba.ts';

export interface FrameRequest {
  /** A time by `performance.now()`, usually the end of the last action. */
  newerThan: number;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface VideoOptions {
  device: AdbDevice;
  display: number;
  clock: CaptureClock;
  /** The decoder. Without it only the video's size is followed. */
  ffmpeg?: Ffmpeg;
}

/** A dark screen may give the encoder nothing to start on. */
const FIRST_CONFIG_MS = 2000;

/** The video side of a session: its size, and its newest picture. */
export class Video {
  readonly geometry: Geometry;
  /** The newest frame that has arrived, decoded or not. */
  received?: FrameStamp & { arrivedAt: number };
  readonly #options: VideoOptions;
  readonly #changes = new Condition();
  #config?: { format: Format; data: Buffer };
  #decoder?: Decoder;
  #sized = false;
  #ended = false;
  #converted?: { number: number; frame: Frame };

  constructor(options: VideoOptions) {
    this.#options = options;
    this.geometry = new Geometry(options.device, options.display);
  }

  get decoderFailure(): string | undefined {
    return this.#decoder?.failure;
  }

  /** Takes packets until the stream ends or goes wrong, then throws. */
  follow(packets: AsyncIterable<Packet>): Promise<never> {
    return new Promise((_resolve, reject) => {
      const restart = (size: Size): void => {
        this.#sized = true;
        this.geometry.restart(size).catch(reject);
      };
      this.#read(packets, restart).catch(reject);
    });
  }

  /** Waits for a size that touches can use. The encoder may yet refuse the one first announced. */
  async ready(signal: AbortSignal): Promise<void> {
    // SurfaceEncoder.prepareRetry: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/video/SurfaceEncoder.java#L236
    const configured = (): boolean => this.#config !== undefined || this.#ended;
    do await this.#changes.until(configured, FIRST_CONFIG_MS, signal);
    while (!this.#sized && !this.#ended);
    await this.geometry.measured(signal);
  }

  async frame({ newerThan, timeoutMs, signal }: FrameRequest): Promise<Frame | undefined> {
    throwIfAborted(signal);
    const { clock, device, ffmpeg } = this.#options;
    const unavailable = (): boolean => !ffmpeg || this.#ended || this.decoderFailure !== undefined;
    if (unavailable()) return undefined;
    void clock.refresh(device);
    const end = performance.now() + timeoutMs;
    // A picture that is fresh enough is still not served while a later one is known to exist.
    const newest = this.received?.number ?? 0;
    const fresh = (): Decoder['latest'] => {
      const latest = this.#decoder?.latest;
      return latest && latest.number >= newest && latest.capturedAt > newerThan
        ? latest
        : undefined;
    };
    await this.#changes.until(() => fresh() !== undefined || unavailable(), timeoutMs, signal);
    const measured = this.geometry.measured().then(
      () => true,
      () => false,
    );
    if (!(await within(Math.max(0, end - performance.now()), measured, signal))) return undefined;

    const [picture, format, sizes] = [fresh(), this.#decoder?.format, this.geometry.sizes];
    if (!picture || !format || !sizes) return undefined;
    if (this.#converted?.number !== picture.number) {
      const frame = toRgba(picture.planes, format, sizes.display);
      this.#converted = { number: picture.number, frame };
    }
    return this.#converted.frame;
  }

  stop(): void {
    this.#ended = true;
    this.#converted = undefined;
    this.#dropDecoder();
  }

  async #read(packets: AsyncIterable<Packet>, restart: (size: Size) => void): Promise<void> {
    for await (const packet of packets) {
      if (this.#ended) continue;
      if (packet.kind === 'frame') this.#take(packet);
      else {
        this.#dropDecoder();
        if (packet.kind === 'size') {
          this.#config = undefined;
          restart(packet.size);
        } else {
          this.#config = { format: parseFormat(packet.data), data: packet.data };
          restart(this.#config.format);
        }
      }
      this.#changes.notify();
    }
  }

  #take({ data, pts, key }: Extract<Packet, { kind: 'frame' }>): void {
    if (!this.#config) throw streamFailed('scrcpy sent a frame ahead of its H.264 parameters');
    const { clock, ffmpeg } = this.#options;
    const arrivedAt = performance.now();
    const number = (this.received?.number ?? 0) + 1;
    this.received = { number, arrivedAt, capturedAt: clock.capturedAt(pts, arrivedAt) };
    // A decoder can only start at a key frame, of which the server sends one in ten seconds.
    // SurfaceEncoder.DEFAULT_I_FRAME_INTERVAL: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/video/SurfaceEncoder.java#L31
    if (ffmpeg && (!this.#decoder || (key && this.decoderFailure !== undefined))) {
      const { format, data: config } = this.#config;
      this.#decoder = new Decoder(ffmpeg, format, config, () => this.#changes.notify());
    }
    this.#decoder?.decode(data, this.received);
  }

  #dropDecoder(): void {
    const decoder = this.#decoder;
    this.#decoder = undefined;
    decoder?.stop('replaced');
    this.#changes.notify();
  }
}
