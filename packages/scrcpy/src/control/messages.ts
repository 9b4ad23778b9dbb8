import type { Point, Size } from '@thumbwright/core';
import { streamFailed, type Reader } from '../reader.ts';

// These messages are the same from scrcpy 2.4 to 4.1. Numbers are big-endian.
const TYPE = { key: 0, text: 1, touch: 2, getClipboard: 8, setClipboard: 9 };
const REPLY = { clipboard: 0, ack: 1 };
const ACTION = { down: 0, up: 1, move: 2, cancel: 3 };

const MAX_MESSAGE_BYTES = 256 * 1024;
export const MAX_TEXT_BYTES = 300;
export const MAX_CLIPBOARD_BYTES = MAX_MESSAGE_BYTES - 14;

export interface KeyStroke {
  action: 'down' | 'up';
  /** An Android key code. */
  code: number;
  /** Android's META_ bits. */
  meta?: number;
  repeat?: number;
}

export function keyMessage({ action, code, meta = 0, repeat = 0 }: KeyStroke): Buffer {
  const bytes = Buffer.alloc(14);
  bytes.set([TYPE.key, ACTION[action]]);
  bytes.writeUInt32BE(code, 2);
  bytes.writeUInt32BE(repeat, 6);
  bytes.writeUInt32BE(meta, 10);
  return bytes;
}

export function textMessage(text: string): Buffer {
  return Buffer.concat([Buffer.of(TYPE.text), withLength(text)]);
}

/** `size` is that of the video which `point` lies in. The last eight bytes are mouse buttons. */
export function touchMessage(
  action: keyof typeof ACTION,
  pointer: bigint,
  point: Point,
  size: Size,
): Buffer {
  const bytes = Buffer.alloc(32);
  bytes.set([TYPE.touch, ACTION[action]]);
  bytes.writeBigUInt64BE(pointer, 2);
  bytes.writeInt32BE(point.x, 10);
  bytes.writeInt32BE(point.y, 14);
  bytes.writeUInt16BE(size.width, 18);
  bytes.writeUInt16BE(size.height, 20);
  bytes.writeUInt16BE(action === 'down' || action === 'move' ? 0xffff : 0, 22);
  return bytes;
}

export function getClipboardMessage(pressCopy: boolean): Buffer {
  return Buffer.of(TYPE.getClipboard, Number(pressCopy));
}

export function setClipboardMessage(sequence: bigint, text: string, pressPaste: boolean): Buffer {
  const head = Buffer.alloc(10);
  head.writeUInt8(TYPE.setClipboard);
  head.writeBigUInt64BE(sequence, 1);
  head.writeUInt8(Number(pressPaste), 9);
  return Buffer.concat([head, withLength(text)]);
}

function withLength(text: string): Buffer {
  const bytes = Buffer.alloc(4 + Buffer.byteLength(text));
  bytes.writeUInt32BE(bytes.write(text, 4));
  return bytes;
}

export type Reply = { text: string } | { sequence: bigint };

export async function readReply(reader: Reader): Promise<Reply> {
  const type = (await reader.read(1)).readUInt8();
  if (type === REPLY.ack) return { sequence: (await reader.read(8)).readBigUInt64BE() };
  if (type !== REPLY.clipboard) throw streamFailed(`scrcpy sent a reply of unknown type ${type}`);
  const length = (await reader.read(4)).readUInt32BE();
  if (length > MAX_MESSAGE_BYTES) throw streamFailed(`scrcpy sent a reply of ${length} bytes`);
  return { text: (await reader.read(length)).toString() };
}
