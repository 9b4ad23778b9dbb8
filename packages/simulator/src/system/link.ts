import { Duplex, Writable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';

/** A stream holds the link for one of adb's packets at a time, so that others get their turn. */
const PACKET_BYTES = 256 * 1024;
const MOST_CATCH_UP_MS = 5;

/** A device's one cable or radio. Every stream shares it, in both directions. */
export class Link {
  private readonly megabyteMs: number;
  private freeAt = 0;

  constructor(megabyteMs: number) {
    this.megabyteMs = megabyteMs;
  }

  /** The device's end of a client's stream. */
  carry(client: Duplex): Duplex {
    if (this.megabyteMs === 0) return client;
    const toClient = this.sender((packet, done) => {
      if (client.writable) client.write(packet, () => done());
      else done();
    });
    const device = new Duplex({
      allowHalfOpen: false,
      read: () => undefined,
      write: (chunk: Buffer, _encoding, done) => void toClient.write(chunk, () => done()),
      final(done) {
        client.end();
        done();
      },
    });
    const toDevice = this.sender((packet, done) => {
      device.push(packet);
      done();
    });
    client.pipe(toDevice, { end: false });
    // What a client sent before it hung up still arrives.
    for (const event of ['end', 'close']) client.on(event, () => toDevice.end());
    toDevice.on('finish', () => {
      toClient.destroy();
      device.push(null);
      setImmediate(() => device.destroy());
    });
    device.on('error', () => device.destroy());
    device.on('close', () => {
      if (!client.writableEnded) client.destroy();
    });
    return device;
  }

  /** One direction of one stream, which hands each packet on once it has crossed the link. */
  private sender(deliver: (packet: Buffer, done: () => void) => void): Writable {
    let lateMs = 0;
    const send = async (data: Buffer): Promise<void> => {
      for (let at = 0; at < data.length && !sender.destroyed; at += PACKET_BYTES) {
        const packet = data.subarray(at, at + PACKET_BYTES);
        // The next packet makes up for a timer that fired late, or the link would be slower.
        const start = Math.max(this.freeAt, performance.now() - lateMs);
        const due = (this.freeAt = start + (packet.length / 1e6) * this.megabyteMs);
        if (due - performance.now() >= 1) await pause(due - performance.now());
        await new Promise<void>((resolve) => deliver(packet, resolve));
        lateMs = Math.min(Math.max(0, performance.now() - due), MOST_CATCH_UP_MS);
      }
    };
    const sender = new Writable({
      write: (chunk: Buffer, _encoding, done) => void send(chunk).then(() => done()),
    });
    return sender;
  }
}
