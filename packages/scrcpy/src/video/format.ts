import type { Size } from '@thumbwright/core';
import { streamFailed } from '../reader.ts';
import { checkedSize } from './packets.ts';

/** What an H.264 sequence parameter set says of its pictures (ITU-T H.264, 7.3.2.1 and E.1.1). */
export interface Format extends Size {
  fullRange: boolean;
  /** The standard's matrix_coefficients. */
  matrix: number;
}

const SPS = 7;
const HIGH_PROFILES = [44, 83, 86, 100, 110, 118, 122, 128, 134, 135, 138, 139, 244];
const UNSPECIFIED = 2;
const CUSTOM_ASPECT = 255;

const malformed = (): Error => streamFailed('scrcpy sent H.264 parameters that cannot be read');

class Bits {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  read(count: number): number {
    let value = 0;
    for (const end = this.#at + count; this.#at < end; this.#at++) {
      const byte = this.#bytes[this.#at >> 3];
      if (byte === undefined) throw malformed();
      value = value * 2 + ((byte >> (7 - (this.#at & 7))) & 1);
    }
    return value;
  }

  /** An Exp-Golomb code. */
  unsigned(): number {
    let zeros = 0;
    while (this.read(1) === 0) if (++zeros > 32) throw malformed();
    return 2 ** zeros - 1 + this.read(zeros);
  }

  signed(): number {
    const code = this.unsigned();
    return code % 2 === 1 ? (code + 1) / 2 : -code / 2;
  }

  skipCodes(count: number): void {
    for (let index = 0; index < count; index++) this.unsigned();
  }
}

/**
 * Reads the parameter sets. Before scrcpy 4.0 only they give the new size after a rotation or an
 * encoder's retry.
 * Streamer.writeVideoHeader: https://github.com/Genymobile/scrcpy/blob/v3.3.4/server/src/main/java/com/genymobile/scrcpy/device/Streamer.java#L47
 */
export function parseFormat(config: Buffer): Format {
  const units = config.toString('latin1').split('\0\0\x01').slice(1);
  const sps = units.find((unit) => (unit.charCodeAt(0) & 0x1f) === SPS);
  if (sps === undefined) throw malformed();
  const bits = new Bits(Buffer.from(sps.replaceAll('\0\0\x03', '\0\0').slice(1), 'latin1'));

  const profile = bits.read(8);
  bits.read(16); // constraints, level
  bits.skipCodes(1); // id
  if (HIGH_PROFILES.includes(profile)) skipHighProfile(bits);
  skipFrameOrder(bits);
  const columns = bits.unsigned() + 1;
  const rows = bits.unsigned() + 1;
  // A screen encoder never interlaces.
  if (bits.read(1) === 0) throw malformed();
  bits.read(1); // direct 8x8 inference
  const cropped = bits.read(1) === 1;
  const crop = (): number => (cropped ? 2 * (bits.unsigned() + bits.unsigned()) : 0);
  return { ...checkedSize(columns * 16 - crop(), rows * 16 - crop()), ...readColour(bits) };
}

function skipHighProfile(bits: Bits): void {
  const is8Bit420 = bits.unsigned() === 1 && bits.unsigned() === 0 && bits.unsigned() === 0;
  if (!is8Bit420) throw streamFailed('scrcpy sent video that is not 8-bit 4:2:0');
  bits.read(1); // transform bypass
  if (bits.read(1) === 0) return;
  for (let list = 0; list < 8; list++) {
    if (bits.read(1) === 0) continue;
    // A scaling list ends early when an entry comes to zero.
    for (let left = list < 6 ? 16 : 64, scale = 8; left > 0 && scale !== 0; left--) {
      scale = (scale + bits.signed() + 256) % 256;
    }
  }
}

function skipFrameOrder(bits: Bits): void {
  bits.skipCodes(1); // frame number length
  const type = bits.unsigned();
  if (type === 0) bits.skipCodes(1);
  if (type === 1) {
    bits.read(1);
    bits.skipCodes(2);
    bits.skipCodes(bits.unsigned());
  }
  bits.skipCodes(1); // reference frames
  bits.read(1); // gaps allowed
}

function readColour(bits: Bits): Pick<Format, 'fullRange' | 'matrix'> {
  const unsaid = { fullRange: false, matrix: UNSPECIFIED };
  if (bits.read(1) === 0) return unsaid;
  if (bits.read(1) === 1 && bits.read(8) === CUSTOM_ASPECT) bits.read(32);
  if (bits.read(1) === 1) bits.read(1); // overscan
  if (bits.read(1) === 0) return unsaid;
  bits.read(3); // video format
  const fullRange = bits.read(1) === 1;
  // Primaries, transfer and matrix, a byte each.
  return { fullRange, matrix: bits.read(1) === 1 ? bits.read(24) & 0xff : UNSPECIFIED };
}
