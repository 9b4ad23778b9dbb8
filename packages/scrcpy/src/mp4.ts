/** Whether the top-level boxes fill the file exactly, and hold both the video and its index. */
export function isWholeMp4(file: Buffer): boolean {
  const types: string[] = [];
  let at = 0;
  while (at + 8 <= file.length) {
    let size = file.readUInt32BE(at);
    // A size of 1 means that 64 bits follow the type, and 0 that the box runs to the end.
    if (size === 1 && at + 16 <= file.length) size = Number(file.readBigUInt64BE(at + 8));
    else if (size === 0) size = file.length - at;
    if (size < 8) return false;
    types.push(file.toString('latin1', at + 4, at + 8));
    at += size;
  }
  return (
    at === file.length && types[0] === 'ftyp' && types.includes('mdat') && types.includes('moov')
  );
}
