import { quote, type Size } from '@thumbwright/core';
import { streamFailed, type Reader } from '../reader.ts';
import { atLeast } from '../versions.ts';

export type Packet =
  | { kind: 'size'; size: Size }
  /** The H.264 parameter sets, which open each run of the encoder. */
  | { kind: 'config'; data: Buffer }
  /** `pts` is in microseconds. */
  | { kind: 'frame'; data: Buffer; pts: number; key: boolean };

const MAX_PACKET_BYTES = 16 * 1024 * 1024;
const MAX_SIDE = 8192;

export function checkedSize(width: number, height: number): Size {
  if ([width, height].every((side) => side > 0 && side <= MAX_SIDE)) return { width, height };
  throw streamFailed(`scrcpy announced a video of ${width}x${height}`);
}

/**
 * Splits the video socket into packets, until it throws. Up to 3.x the size is sent once, after
 * the codec. 4.0 gave the top bit of a header to a size packet, and moved the other flags down.
 * Streamer.PACKET_FLAG_SESSION: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/device/Streamer.java#L17
 */
export async function* readPackets(reader: Reader, version: string): AsyncGenerator<Packet, never> {
  const codec = (await reader.read(4)).toString('latin1');
  if (codec !== 'h264') throw streamFailed(`scrcpy sent the codec ${quote(codec)}, not H.264`);
  const sizePackets = atLeast(version, 4);
  const configBit = sizePackets ? 62n : 63n;
  if (!sizePackets) yield sizePacket(await reader.read(8));

  for (;;) {
    const header = await reader.read(12);
    const flags = header.readBigUInt64BE();
    const has = (bit: bigint): boolean => ((flags >> bit) & 1n) === 1n;
    if (sizePackets && has(63n)) {
      yield sizePacket(header.subarray(4));
      continue;
    }
    const length = header.readUInt32BE(8);
    if (length === 0 || length > MAX_PACKET_BYTES) {
      throw streamFailed(`scrcpy sent a video packet of ${length} bytes`);
    }
    const data = await reader.read(length);
    if (data[0] !== 0 || data[1] !== 0) throw streamFailed('scrcpy sent video that is not H.264');
    const pts = Number(BigInt.asUintN(Number(configBit) - 1, flags));
    yield has(configBit)
      ? { kind: 'config', data }
      : { kind: 'frame', data, pts, key: has(configBit - 1n) };
  }
}

function sizePacket(bytes: Buffer): Packet {
  return { kind: 'size', size: checkedSize(bytes.readUInt32BE(0), bytes.readUInt32BE(4)) };
}
