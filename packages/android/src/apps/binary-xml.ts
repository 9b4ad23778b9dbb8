// The layout is that of ResourceTypes.h in the Android framework. adbkit-apkreader is not used,
// because it never returns from a manifest in which a chunk's size is zero.
const XML = 0x0003;
const STRING_POOL = 0x0001;
const START_ELEMENT = 0x0102;
const UTF8 = 0x100;
const TYPE_STRING = 0x03;
const NO_STRING = 0xffffffff;

/** The text attributes of the root of a compiled XML file. Throws on anything else. */
export function rootAttributes(xml: Buffer): Map<string, string> {
  if (xml.readUInt16LE(0) !== XML) throw new Error('it is not compiled XML');
  let pool: Buffer | undefined;
  for (let at = xml.readUInt16LE(2); at < xml.length;) {
    const [type, size] = [xml.readUInt16LE(at), xml.readUInt32LE(at + 4)];
    if (size < 8) break;
    const chunk = xml.subarray(at, at + size);
    if (type === STRING_POOL) pool = chunk;
    if (type === START_ELEMENT && pool) return attributesOf(chunk, pool);
    at += size;
  }
  throw new Error('it has no root element');
}

function attributesOf(chunk: Buffer, pool: Buffer): Map<string, string> {
  const element = chunk.subarray(chunk.readUInt16LE(2));
  const [start, size] = [element.readUInt16LE(8), element.readUInt16LE(10)];
  const attributes = new Map<string, string>();
  for (let index = 0; index < element.readUInt16LE(12); index++) {
    const attribute = element.subarray(start + index * size);
    // Android takes the package and the split only from attributes that have no namespace.
    // ApkLiteParseUtils.parsePackageSplitNames: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/content/pm/parsing/ApkLiteParseUtils.java;l=910
    if (attribute.readUInt32LE(0) !== NO_STRING) continue;
    const name = stringAt(pool, attribute.readUInt32LE(4));
    const value = attribute.readUInt32LE(attribute.readUInt8(15) === TYPE_STRING ? 16 : 8);
    if (value !== NO_STRING && !attributes.has(name)) attributes.set(name, stringAt(pool, value));
  }
  return attributes;
}

function stringAt(pool: Buffer, index: number): string {
  let at = pool.readUInt32LE(20) + pool.readUInt32LE(pool.readUInt16LE(2) + 4 * index);
  const unit = pool.readUInt32LE(16) & UTF8 ? 1 : 2;
  const next = (): number => pool.readUIntLE((at += unit) - unit, unit);
  // A length takes a second unit when its top bit is set.
  const top = 2 ** (8 * unit - 1);
  const length = (): number => {
    const first = next();
    return first < top ? first : (first - top) * 2 * top + next();
  };
  // UTF-8 strings give their length in characters, and then in bytes.
  if (unit === 1) length();
  const bytes = length() * unit;
  return pool.toString(unit === 1 ? 'utf8' : 'utf16le', at, at + bytes);
}
