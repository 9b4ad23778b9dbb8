// Line separators, bidi overrides and C1 controls, which JSON.stringify lets through.
const DISGUISES = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Text from a screen or a user, quoted so that it stays on one line and cannot pass for ours. */
export function quote(text: string, maxLength = Infinity): string {
  const characters = text.length > maxLength ? Array.from(text) : [];
  const kept = characters.length > maxLength ? `${characters.slice(0, maxLength).join('')}…` : text;
  return JSON.stringify(kept).replace(
    DISGUISES,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Decodes a file as editors and Windows shells save it: UTF-8 or UTF-16, with or without a BOM. */
export function decodeText(input: string | Uint8Array): string {
  if (typeof input === 'string') return input.replace(/^\ufeff/, '');
  const [first, second] = input;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return new TextDecoder('utf-16le').decode(input);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    return new TextDecoder('utf-16be').decode(input);
  }
  return new TextDecoder().decode(input);
}
