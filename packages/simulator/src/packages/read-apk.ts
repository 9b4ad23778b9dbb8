import { inflateRawSync } from 'node:zlib';

export interface Manifest {
  packageName: string;
  split: string;
  versionCode: number;
  versionName: string;
  minSdk: number;
  permissions: string[];
  testOnly: boolean;
  debuggable: boolean;
  /** The ABIs of the APK's native code, if it has any. */
  abis: string[];
  /** The name of the signing key. Signatures are not verified. */
  signer: string;
}

type Tag = { tag: string } & Record<string, string | number>;

/** Each entry of a zip file, unpacked on demand. */
function entriesOf(zip: Buffer): Map<string, () => Buffer> {
  const end = zip.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  const entries = new Map<string, () => Buffer>();
  let at = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 10); left > 0; left--) {
    const record = zip.subarray(at);
    const [name, extra, comment] = [28, 30, 32].map((offset) => record.readUInt16LE(offset));
    entries.set(record.toString('utf8', 46, 46 + Number(name)), () => {
      const local = zip.subarray(record.readUInt32LE(42));
      const start = 30 + local.readUInt16LE(26) + local.readUInt16LE(28);
      const data = local.subarray(start, start + record.readUInt32LE(20));
      return record.readUInt16LE(10) === 8 ? inflateRawSync(data) : data;
    });
    at += 46 + Number(name) + Number(extra) + Number(comment);
  }
  return entries;
}

/** Strings are read up to their closing NUL. */
function stringsOf(pool: Buffer): string[] {
  const utf8 = (pool.readUInt32LE(16) & 0x100) !== 0;
  return Array.from({ length: pool.readUInt32LE(8) }, (_, index) => {
    let rest = pool.subarray(pool.readUInt32LE(20) + pool.readUInt32LE(28 + 4 * index));
    if (!utf8) return rest.toString('utf16le', 2, 2 + 2 * rest.readUInt16LE(0));
    for (let lengths = 2; lengths > 0; lengths--)
      rest = rest.subarray(rest.readInt8(0) < 0 ? 2 : 1);
    return rest.toString('utf8', 0, rest.indexOf(0));
  });
}

function tagsOf(xml: Buffer): Tag[] {
  const strings = stringsOf(xml.subarray(8));
  const tags: Tag[] = [];
  for (let at = 8; at < xml.length; at += Math.max(8, xml.readUInt32LE(at + 4))) {
    if (xml.readUInt16LE(at) !== 0x102) continue;
    const tag: Tag = { tag: strings[xml.readUInt32LE(at + 20)] ?? '' };
    for (let index = 0; index < xml.readUInt16LE(at + 28); index++) {
      const field = xml.subarray(at + 36 + 20 * index);
      const data = field.readUInt32LE(16);
      tag[strings[field.readUInt32LE(4)] ?? ''] = field[15] === 3 ? (strings[data] ?? '') : data;
    }
    tags.push(tag);
  }
  return tags;
}

/** Reads an APK's manifest. Returns undefined if the bytes are not an APK. */
export function readApk(bytes: Buffer): Manifest | undefined {
  try {
    const entries = entriesOf(bytes);
    const tags = tagsOf(entries.get('AndroidManifest.xml')?.() ?? Buffer.alloc(0));
    const value = (name: string, key: string): string | number | undefined =>
      tags.find(({ tag }) => tag === name)?.[key];
    const matches = (pattern: RegExp): string[] =>
      [...entries.keys()].flatMap((name) => pattern.exec(name)?.[1] ?? []);
    const packageName = value('manifest', 'package');
    if (typeof packageName !== 'string') return undefined;
    return {
      packageName,
      split: String(value('manifest', 'split') ?? ''),
      versionCode: Number(value('manifest', 'versionCode') ?? 0),
      versionName: String(value('manifest', 'versionName') ?? 'null'),
      minSdk: Number(value('uses-sdk', 'minSdkVersion') ?? 1),
      permissions: tags.flatMap(({ tag, name }) => (tag === 'uses-permission' ? String(name) : [])),
      testOnly: Boolean(value('application', 'testOnly')),
      debuggable: Boolean(value('application', 'debuggable')),
      abis: matches(/^lib\/([^/]+)\//),
      signer:
        matches(/^META-INF\/(.+)\.RSA$/)[0] ?? (bytes.includes('APK Sig Block 42') ? 'CERT' : ''),
    };
  } catch {
    return undefined;
  }
}
