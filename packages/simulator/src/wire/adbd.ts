import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { PRODUCT } from '../commands/properties.ts';
import type { Phone } from '../system/phone.ts';
import { FEATURES, findService, writeTogether } from './services.ts';
import type { StreamCount, Traffic } from './traffic.ts';

const VERSION = 0x01000001;
const HEADER_BYTES = 24;
const MAX_PAYLOAD = 1024 * 1024;
const AUTH_TOKEN = 1;
const AUTH_SIGNATURE = 2;
const NOTHING = Buffer.alloc(0);

const BANNER = `device::ro.product.name=${PRODUCT.name};ro.product.model=${PRODUCT.model};ro.product.device=${PRODUCT.device};features=${FEATURES}`;

interface Channel {
  stream: Duplex;
  count: StreamCount;
  /** Sends the next piece, once the last has been acknowledged. */
  onOkay?: () => void;
}

/** Removes up to `most` bytes from the front of `chunks`, without copying any. */
function takeBytes(chunks: Buffer[], most: number): Buffer[] {
  const taken: Buffer[] = [];
  for (let room = most; room > 0;) {
    const chunk = chunks.shift();
    if (!chunk) break;
    if (chunk.length > room) chunks.unshift(chunk.subarray(room));
    if (chunk.length > 0) taken.push(chunk.subarray(0, room));
    room -= chunk.length;
  }
  return taken;
}

/** The device's end of one connection from an adb server. */
class Transport {
  private readonly phone: Phone;
  private readonly socket: Socket;
  private readonly traffic: Traffic;
  private readonly channels = new Map<number, Channel>();
  private lastId = 0;
  private maxPayload = 4096;
  /** Hosts before protocol 0x01000001 check a sum of the payload. */
  private checksums = true;
  private greeted = false;
  private online = false;

  constructor(phone: Phone, socket: Socket, traffic: Traffic) {
    this.phone = phone;
    this.traffic = traffic;
    this.socket = socket;
    const unwatch = phone.faults.watchState(() => {
      if (this.online) socket.destroy();
      else if (this.greeted) this.greet();
    });
    socket.on('close', () => {
      unwatch();
      for (const { stream } of this.channels.values()) stream.destroy();
    });
  }

  private send(command: string, first: number, second: number, ...parts: Buffer[]): void {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    const header = Buffer.alloc(HEADER_BYTES);
    header.write(command, 'latin1');
    header.writeUInt32LE(first, 4);
    header.writeUInt32LE(second, 8);
    header.writeUInt32LE(length, 12);
    const checksum = this.checksums ? Buffer.concat(parts).reduce((sum, byte) => sum + byte, 0) : 0;
    header.writeUInt32LE(checksum, 16);
    header.writeInt32LE(~header.readInt32LE(0), 20);
    this.traffic.bytes += HEADER_BYTES + length;
    writeTogether(this.socket, header, ...parts);
  }

  /** An offline device sends nothing, and an unauthorized one accepts no signature. */
  private greet(): void {
    const { state } = this.phone.faults;
    this.greeted = true;
    this.online = state === 'device';
    if (this.online) this.send('CNXN', VERSION, MAX_PAYLOAD, Buffer.from(BANNER));
    else if (state === 'unauthorized') this.send('AUTH', AUTH_TOKEN, 0, randomBytes(20));
  }

  receive(message: Buffer): void {
    const command = message.toString('latin1', 0, 4);
    const [first, second] = [message.readUInt32LE(4), message.readUInt32LE(8)];
    const payload = message.subarray(HEADER_BYTES);
    this.traffic.bytes += message.length;
    if (command === 'CNXN') {
      this.checksums = first < VERSION;
      this.maxPayload = Math.min(Math.max(second, 1), MAX_PAYLOAD);
      this.greet();
    } else if (command === 'AUTH' && first === AUTH_SIGNATURE) this.greet();
    if (!this.online) return;

    const channel = this.channels.get(second);
    if (command === 'OPEN') this.open(first, payload.toString().replace(/\0$/, ''));
    else if (command === 'OKAY' && channel) {
      const { onOkay } = channel;
      channel.onOkay = undefined;
      onOkay?.();
    } else if (command === 'WRTE' && channel) {
      this.send('OKAY', second, first);
      channel.count.fromHost();
      channel.stream.push(payload);
    } else if (command === 'CLSE') channel?.stream.destroy();
  }

  private open(remote: number, name: string): void {
    const service = findService(this.phone, name);
    if (!service) return this.send('CLSE', 0, remote);
    const local = ++this.lastId;
    const sendInPieces = (waiting: Buffer[], done: () => void): void => {
      const piece = takeBytes(waiting, this.maxPayload);
      if (piece.length === 0) return done();
      channel.onOkay = () => sendInPieces(waiting, done);
      channel.count.fromDevice();
      this.send('WRTE', local, remote, ...piece);
    };
    const stream = new Duplex({
      read: () => undefined,
      writev: (chunks, done) =>
        sendInPieces(
          chunks.map(({ chunk }) => chunk as Buffer),
          done,
        ),
    });
    const channel: Channel = { stream, count: this.traffic.open(name) };
    stream.on('finish', () => stream.destroy());
    stream.on('error', () => stream.destroy());
    stream.on('close', () => {
      channel.count.close();
      this.channels.delete(local);
      this.send('CLSE', local, remote);
    });
    this.channels.set(local, channel);
    this.send('OKAY', local, remote);
    service(stream);
  }
}

/** Speaks the protocol of a device's adbd, as `adb connect` expects. */
export function serveAdbd(phone: Phone, socket: Socket, traffic: Traffic): void {
  const transport = new Transport(phone, socket, traffic);
  let pending = NOTHING;
  socket.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES) {
      const length = pending.readUInt32LE(12);
      if (pending.readInt32LE(20) !== ~pending.readInt32LE(0) || length > MAX_PAYLOAD) {
        socket.destroy();
        return;
      }
      if (pending.length < HEADER_BYTES + length) return;
      const message = pending.subarray(0, HEADER_BYTES + length);
      pending = pending.subarray(message.length);
      transport.receive(message);
    }
  });
}
