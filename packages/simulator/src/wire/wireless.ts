import type { Phone } from '../system/phone.ts';
import { HostServiceError, type DeviceRegistry } from './device-registry.ts';

export interface Advert {
  /** The device's `host:port`. It is only a name: nothing listens there, and nothing is dialled. */
  address: string;
  /** With this, the device refuses to connect until it has been paired. */
  pairing?: { address: string; code: string };
}

/** Devices with wireless debugging on, which the server can be told to attach. */
export class Wireless {
  private readonly registry: DeviceRegistry;
  private readonly adverts: (Advert & { phone: Phone })[] = [];
  private readonly connected = new Set<string>();

  constructor(registry: DeviceRegistry) {
    this.registry = registry;
  }

  advertise(phone: Phone, advert: Advert): void {
    this.adverts.push({ ...advert, phone });
  }

  /** The text after OKAY for `connect`, `disconnect` or `pair`. Undefined for other requests. */
  answer(request: string): { text: string; failed?: boolean } | undefined {
    const [, verb, rest = ''] = /^host:(connect|disconnect|pair):(.*)$/s.exec(request) ?? [];
    if (verb === 'pair') return this.pair(rest.replace(/:.*/s, ''), rest.replace(/^[^:]*:/, ''));
    const address = /:\d+$/.test(rest) ? rest : `${rest}:5555`;
    if (verb === 'connect') return { text: this.connect(address) };
    if (!verb) return undefined;
    if (!this.connected.delete(address)) throw new HostServiceError(`no such device '${address}'`);
    this.registry.unplug(address);
    return { text: `disconnected ${rest}` };
  }

  private connect(address: string): string {
    if (this.connected.has(address)) return `already connected to ${address}`;
    const advert = this.adverts.find((one) => one.address === address);
    if (!advert) return `failed to connect to '${address}': Connection refused`;
    if (advert.pairing) return `failed to connect to ${address}`;
    this.connected.add(address);
    this.registry.plug(advert.phone, address);
    const trusted = advert.phone.faults.state !== 'unauthorized';
    return `${trusted ? 'connected' : 'failed to authenticate'} to ${address}`;
  }

  private pair(code: string, address: string): { text: string; failed?: boolean } {
    const advert = this.adverts.find(({ pairing }) => pairing?.address === address);
    if (!advert) return { text: 'Failed: Unable to start pairing client.', failed: true };
    if (advert.pairing?.code !== code) {
      return { text: 'Failed: Wrong password or connection was dropped.', failed: true };
    }
    advert.pairing = undefined;
    return { text: `Successfully paired to ${address} [guid=adb-${advert.phone.serial}-sim]` };
  }
}
