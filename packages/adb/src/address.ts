import { quote, ThumbwrightError } from '@thumbwright/core';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Address {
  host: string;
  port: number;
}

/**
 * Follows the same variables as adb itself, so that both reach the same server. See adb_commandline:
 * https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/client/commandline.cpp
 */
export function resolveAddress(given: Partial<Address>, env: Environment): Address {
  const socket = given.port === undefined ? parseSocket(env.ADB_SERVER_SOCKET) : undefined;
  const host = given.host || socket?.host || env.ANDROID_ADB_SERVER_ADDRESS || 'localhost';
  const port = String(given.port ?? socket?.port ?? (env.ANDROID_ADB_SERVER_PORT || 5037)).trim();
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    throw new ThumbwrightError(
      'BAD_CONFIG',
      `the adb server port ${quote(port, 40)} is not a number from 1 to 65535`,
      'Correct ADB_SERVER_SOCKET, ANDROID_ADB_SERVER_PORT or the port setting.',
    );
  }
  // adb listens on IPv4, and "localhost" may resolve to ::1. See network_loopback_server:
  // https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/sysdeps/posix/network.cpp
  return { host: host === 'localhost' ? '127.0.0.1' : host, port: Number(port) };
}

function parseSocket(value: string | undefined): { host?: string; port?: string } | undefined {
  if (!value) return undefined;
  const match = /^tcp:(?:\[(.+)\]:|([^:]*):)?(\d+)$/.exec(value.trim());
  if (match) return { host: match[1] ?? match[2], port: match[3] };
  throw new ThumbwrightError(
    'BAD_CONFIG',
    `ADB_SERVER_SOCKET is ${quote(value, 80)}, which is not a TCP address`,
    'Write it as tcp:host:port or tcp:port.',
  );
}

export function isLoopback(host: string): boolean {
  return /^127(\.\d+){3}$/.test(host) || host === '::1';
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}
