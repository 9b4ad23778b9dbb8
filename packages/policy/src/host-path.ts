import type { PlatformPath } from 'node:path';

const DEVICE_NAME = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

export function isWithin(folder: string, path: string, paths: PlatformPath): boolean {
  const relative = paths.relative(folder, path);
  return relative.split(paths.sep)[0] !== '..' && !paths.isAbsolute(relative);
}

/** Why a path is refused before the file system is asked, by the rules of the platform of `paths`. */
export function spellingFault(
  given: string,
  root: string,
  paths: PlatformPath,
): string | undefined {
  if (given.trim() === '') return 'is empty';
  if (/\p{Cc}/u.test(given)) return 'holds a control character';
  if (/^~($|[\\/])/.test(given)) return 'starts with ~, which is not expanded';
  if (paths.sep === '/') return /\\|^[a-z]:/i.test(given) ? 'is a Windows path' : undefined;

  // Merely looking at \\host\share sends that host the user's credentials.
  if (/^[\\/]{2}/.test(given) && !isWithin(root, paths.resolve(root, given), paths)) {
    return 'is a network or device path';
  }
  const names = given.replace(/^[a-z]:[\\/]/i, '').split(/[\\/]/);
  if (names.some((name) => /[:?*<>|"]/.test(name))) return 'is not a plain file path';
  if (names.some((name) => DEVICE_NAME.test(name))) return 'names a device';
  // Windows drops a closing dot or space, which makes "config.json." another name for a file.
  const padded = names.some((name) => name !== '.' && name !== '..' && /[. ]$/.test(name));
  return padded ? 'has a name that ends in a dot or a space' : undefined;
}
