import type { Socket } from 'node:net';
import { HostServiceError, type AttachedDevice, type DeviceRegistry } from './device-registry.ts';
import { FEATURES, findService } from './services.ts';
import type { Wireless } from './wireless.ts';

/** A client of any other version would kill the server and start its own. */
const PROTOCOL_VERSION = 41;

const hex = (value: number): string => value.toString(16).padStart(4, '0');

const lengthPrefixed = (text: string): string => hex(Buffer.byteLength(text)) + text;

function track(registry: DeviceRegistry, socket: Socket, long: boolean): void {
  const report = (): void => void socket.write(lengthPrefixed(registry.list(long)));
  socket.write('OKAY');
  report();
  registry.trackers.add(report);
  socket.on('close', () => registry.trackers.delete(report));
}

/** The answer to a request after which the server closes the connection. */
function query(registry: DeviceRegistry, request: string): string {
  if (request === 'host:version') return hex(PROTOCOL_VERSION);
  if (request === 'host:host-features') return FEATURES;
  if (/^host:devices(-l)?$/.test(request)) return registry.list(request.endsWith('-l'));

  // A serial may hold colons, so the question is whatever follows the last one.
  const pattern =
    /^host(?:-usb|-serial:(.*)|-transport-id:(\d+))?:(features|get-state|get-serialno)$/s;
  const [, serial, id, question] = pattern.exec(request) ?? [];
  if (!question) throw new HostServiceError('unknown host service');
  const { phone } = registry.select(id ? Number(id) : serial);
  if (question === 'features') return FEATURES;
  return question === 'get-state' ? phone.faults.state : phone.serial;
}

/** The device that a request switches the connection to, if it is that kind of request. */
function chooseTransport(
  registry: DeviceRegistry,
  socket: Socket,
  request: string,
): AttachedDevice | undefined {
  const pattern =
    /^host:(?:(?:transport|tport:serial):(.*)|transport-id:(\d+)|(?:transport-|tport:)(?:any|usb))$/s;
  const match = pattern.exec(request);
  if (!match) return undefined;
  const device = registry.select(match[2] ? Number(match[2]) : match[1]);
  device.sockets.add(socket);
  socket.on('close', () => device.sockets.delete(socket));
  const id = Buffer.alloc(8);
  id.writeUInt32LE(device.transportId);
  socket.write('OKAY');
  if (request.startsWith('host:tport:')) socket.write(id);
  return device;
}

/** Speaks the protocol of the adb server, as adb's clients expect. */
export function serveHost(registry: DeviceRegistry, wireless: Wireless, socket: Socket): void {
  let pending = Buffer.alloc(0);
  let device: AttachedDevice | undefined;

  /** Handles one request. Returns true when another may follow. */
  function handle(request: string): boolean {
    if (device) {
      const service = findService(device.phone, request);
      if (!service) throw new HostServiceError('closed');
      socket.write('OKAY');
      service(socket);
      if (pending.length > 0) socket.unshift(pending);
    } else if (/^host:track-devices(-l)?$/.test(request)) {
      track(registry, socket, request.endsWith('-l'));
    } else {
      device = chooseTransport(registry, socket, request);
      if (device) return true;
      const { text, failed } = wireless.answer(request) ?? { text: query(registry, request) };
      socket.end(`OKAY${failed ? 'FAIL' : ''}${lengthPrefixed(text)}`);
    }
    return false;
  }

  function receive(chunk: Buffer): void {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 4) {
      const digits = pending.toString('latin1', 0, 4);
      if (!/^[\da-f]{4}$/i.test(digits)) return void socket.destroy();
      const end = 4 + Number.parseInt(digits, 16);
      if (pending.length < end) return;
      const request = pending.toString('utf8', 4, end);
      pending = pending.subarray(end);
      socket.off('data', receive);
      try {
        if (!handle(request)) return;
      } catch (error) {
        if (!(error instanceof HostServiceError)) throw error;
        return void socket.end(`FAIL${lengthPrefixed(error.message)}`);
      }
      socket.on('data', receive);
    }
  }
  socket.on('data', receive);
}
