import { Duplex, Writable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import type { Latency } from '../timings.ts';

/** A stream holds the link for one of adb's packets at a time, so that others get their turn. */
const PACKET_BYTES = 256 * 1024;
const MOST_CATCH_UP_MS = 5;

/**
 * A request and its answer on a stream that is open, which is a guess. A shell command is two such
 * round trips, and the timing model makes it 35 ms slower on Wi-Fi.
 */
const ROUND_TRIP_MS: Record<Latency, number> = { none: 0, usb: 2, realistic: 2, wifi: 20 };

/** A device's one cable or radio. Every stream shares it, in both directions. */
export class Link {
  readonly roundTripMs: number;
  private readonly megabyteMs: number;
  private freeAt = 0;

  constructor(megabyteMs: number, latency: Latency = 'none') {
    this.roundTripMs = ROUND_TRIP_MS[latency];
    this.megabyteMs = megabyteMs;
  }

  /**
   * The device's end of a client's stream. Each request is held back for a whole round trip, but
   * not on a shell's stream, since the time of a shell command includes its round trips.
   */
  carry(client: Duplex, isShell: boolean): Duplex {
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
    // Timers of one length fire in order, so requests follow each other without adding up.
    const later = (act: () => void): void =>
      isShell ? act() : void setTimeout(act, this.roundTripMs);
    client.on('data', (chunk: Buffer) => later(() => toDevice.writable && toDevice.write(chunk)));
    // What a client sent before it hung up still arrives.
    for (const event of ['end', 'close']) client.on(event, () => later(() => toDevice.end()));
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
