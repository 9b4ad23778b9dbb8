import { crc32, deflateRawSync } from 'node:zlib';
import type { Manifest } from './read-apk.ts';

export interface ApkOptions extends Partial<Manifest> {
  packageName: string;
  /** Bytes of filler, for a file that takes a while to send. */
  padding?: number;
}

type Tag = [name: string, attributes: Record<string, string | number | boolean | undefined>];

const NONE = 0xffffffff;
const ANDROID = 'http://schemas.android.com/apk/res/android';

/** Little-endian numbers of one width. */
function numbers(width: 2 | 4, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, at) => bytes.writeUIntLE(value, width * at, width));
  return bytes;
}

function chunk(type: number, header: Buffer, ...body: Buffer[]): Buffer {
  const rest = Buffer.concat([header, ...body]);
  return Buffer.concat([numbers(2, type, 8 + header.length), numbers(4, 8 + rest.length), rest]);
}

/** Compiles tags to Android's binary XML. The first tag is the parent of the others. */
function compile([root, ...children]: [Tag, ...Tag[]]): Buffer {
  const strings: string[] = [];
  const id = (text: string): number =>
    strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1;
  const line = numbers(4, 1, NONE);
  const close = ([name]: Tag): Buffer => chunk(0x103, line, numbers(4, NONE, id(name)));
  const open = ([name, attributes]: Tag): Buffer => {
    const fields = Object.entries(attributes).flatMap(([key, value]) => {
      if (!value) return [];
      const [type, data] = typeof value === 'string' ? [3, id(value)] : [0x10, Number(value)];
      const namespace = key === 'package' || key === 'split' ? NONE : id(ANDROID);
      return numbers(4, namespace, id(key), type === 3 ? data : NONE, (type << 24) + 8, data);
    });
    const counts = numbers(2, 20, 20, fields.length, 0, 0, 0);
    return chunk(0x102, line, numbers(4, NONE, id(name)), counts, ...fields);
  };
  const nodes = [open(root), ...children.flatMap((tag) => [open(tag), close(tag)]), close(root)];

  const texts = strings.map((text) =>
    Buffer.concat([
      numbers(2, text.length),
      Buffer.from(text.padEnd(text.length + 1 + (text.length % 2), '\0'), 'utf16le'),
    ]),
  );
  const offsets = texts.map((_, at) => Buffer.concat(texts.slice(0, at)).length);
  const counts = numbers(4, texts.length, 0, 0, 28 + 4 * texts.length, 0);
  return chunk(3, Buffer.alloc(0), chunk(1, counts, numbers(4, ...offsets), ...texts), ...nodes);
}

function zip(files: [name: string, data: Buffer][]): Buffer {
  const [locals, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [name, data] of files) {
    const method = name.endsWith('.xml') ? 8 : 0;
    const packed = method ? deflateRawSync(data) : data;
    const shared = Buffer.concat([
      numbers(2, 20, 0, method, 0, 0x21),
      numbers(4, crc32(data), packed.length, data.length),
      numbers(2, name.length, 0),
    ]);
    locals.push(numbers(4, 0x04034b50), shared, Buffer.from(name), packed);
    directory.push(numbers(4, 0x02014b50), numbers(2, 20), shared, numbers(2, 0, 0, 0));
    directory.push(numbers(4, 0, offset), Buffer.from(name));
    offset += 30 + name.length + packed.length;
  }
  const listing = Buffer.concat(directory);
  const end = [numbers(2, 0, 0, files.length, files.length), numbers(4, listing.length, offset)];
  return Buffer.concat([...locals, listing, numbers(4, 0x06054b50), ...end, numbers(2, 0)]);
}

/** A file that the simulator installs. It has no code and no true signature, so a device would not. */
export function buildApk(options: ApkOptions): Buffer {
  const { packageName, split, versionCode = 1, versionName = '1.0', minSdk = 24 } = options;
  const {
    permissions = [],
    abis = [],
    signer = 'CERT',
    testOnly,
    debuggable,
    padding = 0,
  } = options;
  const manifest = compile([
    ['manifest', { versionCode, versionName, package: packageName, split }],
    ['uses-sdk', { minSdkVersion: minSdk }],
    ...permissions.map((name): Tag => ['uses-permission', { name }]),
    ['application', { testOnly, debuggable }],
  ]);
  const empty = [
    ...abis.map((abi) => `lib/${abi}/libmain.so`),
    ...(signer ? [`META-INF/${signer}.RSA`] : []),
  ];
  return zip([
    ['assets/filler', Buffer.alloc(padding, 'filler')],
    ['AndroidManifest.xml', manifest],
    ...empty.map((name): [string, Buffer] => [name, Buffer.alloc(0)]),
  ]);
}
