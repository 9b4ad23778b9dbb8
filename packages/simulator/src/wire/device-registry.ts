import type { Socket } from 'node:net';
import { PRODUCT } from '../commands/properties.ts';
import type { Phone } from '../system/phone.ts';

/** A request that the server answers with FAIL and this message. */
export class HostServiceError extends Error {}

export interface AttachedDevice {
  phone: Phone;
  /** The device's serial, or its address when it is attached over the network. */
  serial: string;
  transportId: number;
  /** The client connections that have chosen this device. */
  sockets: Set<Socket>;
  unwatch: () => void;
}

const UNAUTHORIZED = `device unauthorized.
This adb server's $ADB_VENDOR_KEYS is not set
Try 'adb kill-server' if that seems wrong.
Otherwise check for a confirmation dialog on your device.`;

/** The devices that an adb server knows. */
export class DeviceRegistry {
  readonly trackers = new Set<() => void>();
  private readonly plugged = new Map<string, AttachedDevice>();
  private lastTransportId = 0;

  plug(phone: Phone, serial = phone.serial): void {
    const { faults } = phone;
    if (this.plugged.has(serial))
      throw new Error(`Two simulated devices have the serial ${serial}`);
    const sockets = new Set<Socket>();
    const unwatch = faults.watchState(() => this.changed(sockets));
    const transportId = ++this.lastTransportId;
    this.plugged.set(serial, { phone, serial, transportId, sockets, unwatch });
    this.changed(sockets);
  }

  unplug(serial: string): void {
    const device = this.plugged.get(serial);
    if (!device) return;
    this.plugged.delete(serial);
    device.unwatch();
    this.changed(device.sockets);
  }

  private changed(cut: Set<Socket>): void {
    for (const socket of cut) socket.destroy();
    for (const tracker of this.trackers) tracker();
  }

  list(long: boolean): string {
    const lines = [...this.plugged.values()].map(({ phone: { faults }, serial, transportId }) => {
      if (!long) return `${serial}\t${faults.state}\n`;
      const { name, model, device } = PRODUCT;
      const product = `product:${name} model:${model.replaceAll(' ', '_')} device:${device} `;
      const known = faults.state === 'device' ? product : '';
      return `${serial.padEnd(22)} ${faults.state} ${known}transport_id:${transportId}\n`;
    });
    return lines.join('');
  }

  /** The device with this serial or transport id, or with neither the only one. */
  select(wanted?: string | number): AttachedDevice {
    const matches = [...this.plugged.values()].filter(
      ({ serial, transportId }) =>
        wanted === undefined || wanted === serial || wanted === transportId,
    );
    const [device, another] = matches;
    if (another) throw new HostServiceError('more than one device/emulator');
    if (!device) {
      if (typeof wanted === 'number')
        throw new HostServiceError(`no device with transport id '${wanted}'`);
      throw new HostServiceError(
        wanted === undefined ? 'no devices/emulators found' : `device '${wanted}' not found`,
      );
    }
    const { state } = device.phone.faults;
    if (state !== 'device')
      throw new HostServiceError(state === 'offline' ? 'device offline' : UNAUTHORIZED);
    return device;
  }
}
