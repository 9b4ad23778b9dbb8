import { posix } from 'node:path';
import { quote } from '@thumbwright/core';
import { denied } from './denied.ts';

// Shared storage cannot hold symbolic links, so the spelling of a path says where it leads.
const SHARED = /^\/(sdcard|storage\/(emulated\/\d+|self\/primary|[\dA-F]{4}-[\dA-F]{4}))(\/|$)/;
const TEMPORARY = /^\/data\/local\/tmp(\/|$)/;
/** These files run with the shell's rights: the on-device agent, scrcpy's server, and the code compiled from them. */
const PROGRAMS = /^\/data\/local\/tmp\/(\.?thumbwright|scrcpy|oat(\/|$))/i;
const MAX_BYTES = 1000;
const WHERE_ALLOWED = 'Give an absolute path under /sdcard or /data/local/tmp.';

/** Gives the normalised path if it lies in shared storage or /data/local/tmp. */
export function confineOnDevice(given: string): string {
  const refusal = (fault: string, hint = WHERE_ALLOWED): Error =>
    denied(`${quote(given, 200)} ${fault}`, hint);
  if (/[\p{Cc}\\]/u.test(given)) throw refusal('holds a backslash or a control character');
  if (Buffer.byteLength(given) > MAX_BYTES) throw refusal('is too long');
  // /sdcard is itself a link, so its parent is not the one that the spelling suggests.
  if (given.split('/').includes('..')) throw refusal('holds ".."');
  const path = posix.normalize(given);
  if (PROGRAMS.test(path))
    throw refusal("is kept for Thumbwright's own programs", 'Use another name.');
  if (SHARED.test(path) || TEMPORARY.test(path)) return path;
  throw refusal('is outside shared storage and /data/local/tmp');
}
