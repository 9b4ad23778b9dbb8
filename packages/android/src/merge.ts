import type { DeviceEntry } from '@thumbwright/core';

/** One phone, with every serial under which adb reaches it. */
export interface Phone {
  entry: DeviceEntry;
  serials: string[];
}

// Emulators and cheap boards all report the same few.
export const SHARED_SERIAL = /^(EMULATOR.*|unknown|0123456789(ABCDEF)?|1234567890(ABCDEF)?|0*)$/i;

const hostOf = (serial: string): string | undefined => /^(.+):\d+$/.exec(serial)?.[1];
const isWireless = (serial: string): boolean => /:\d+$|\._adb[\w-]*\._tcp/.test(serial);

/** The serials whose hardware is worth asking about. None, unless a phone could be there twice. */
export function possibleTwins(entries: readonly DeviceEntry[]): string[] {
  const serials = entries
    .filter(({ id, state }) => state === 'device' && !id.startsWith('emulator-'))
    .map(({ id }) => id);
  return serials.length > 1 && serials.some(isWireless) ? serials : [];
}

/** Folds the connections of one phone together. USB gives the id, as it is faster and steadier. */
export function mergeTwins(
  entries: readonly DeviceEntry[],
  hardware: ReadonlyMap<string, string>,
): Phone[] {
  const sameHardware = (a: string, b: string): boolean =>
    hardware.get(a) === hardware.get(b) && !SHARED_SERIAL.test(hardware.get(a) ?? '');
  const phones: Phone[] = [];
  for (const entry of entries) {
    const twin = phones.find(({ serials }) =>
      serials.every((serial) => sameHardware(serial, entry.id) && couldBeOne(serial, entry.id)),
    );
    if (!twin) phones.push({ entry, serials: [entry.id] });
    else twin.serials.push(entry.id);
    if (twin && !isWireless(entry.id)) twin.entry = entry;
  }
  return phones;
}

/** Cloned images share a serial, and a wrong merge would send input to the wrong device. */
function couldBeOne(a: string, b: string): boolean {
  const [hostA, hostB] = [hostOf(a), hostOf(b)];
  // With several adb servers, an id starts with its server's name and a slash.
  if (hostA && hostB) return hostA === hostB && !/(^|\/)(127\.|localhost$|\[::1\]$)/.test(hostA);
  return isWireless(a) || isWireless(b);
}
