import { quote } from '@thumbwright/core';

export const MASK = '***';
/** A shorter text turns up by chance in too many others, so it is not worth masking there. */
export const SHORTEST_SECRET = 4;
/** A shorter prefix of a secret tells nothing, and would match everywhere. */
const MIN_PREFIX_LENGTH = 4;
/** These errors quote what a field holds, or single characters, so the whole secret would not match. */
const QUOTES_PART_OF_TEXT = /^(TEXT_MISMATCH|UNTYPEABLE_TEXT)$/;

/** Texts that must not be written down, in any of the spellings that messages give them. */
export class Secrets {
  #forms: string[] = [];

  get any(): boolean {
    return this.#forms.length > 0;
  }

  add(secret: string): void {
    const forms = [
      secret,
      secret.trim(),
      quote(secret).slice(1, -1),
      // A `maestro=` target holds it as JSON, and messages quote the target.
      quote(JSON.stringify(secret).slice(1, -1)).slice(1, -1),
      encodeURIComponent(Buffer.from(secret).toString()),
      ...secret.split(/\r?\n/).filter((line) => line.length >= MIN_PREFIX_LENGTH),
    ];
    // The longest is masked first, as one secret may contain another.
    this.#forms = [...new Set([...this.#forms, ...forms])]
      .filter((form) => form.trim() !== '')
      .toSorted((a, b) => b.length - a.length);
  }

  mask(text: string): string {
    const whole = this.#forms.reduce((rest, form) => rest.replaceAll(form, MASK), text);
    // Long texts are quoted cut short, which can leave the start of a secret before the ellipsis.
    return whole.replace(/[^…]*…/g, (part) => `${this.#maskEnd(part.slice(0, -1))}…`);
  }

  /** A copy of plain data with every string in it masked. */
  maskAll<T>(value: T): T {
    if (!this.any || value === undefined) return value;
    const masked = JSON.stringify(value, (_, each: unknown) =>
      typeof each === 'string' ? this.mask(each) : each,
    );
    return JSON.parse(masked) as T;
  }

  /** Whether any string in plain data holds a secret. */
  within(value: unknown): boolean {
    return this.any && JSON.stringify(this.maskAll(value)) !== JSON.stringify(value);
  }

  /** Masks the message of the error that a call with `args` failed with. */
  maskError({ code, message }: { code: string; message: string }, args: unknown): string {
    const partly = QUOTES_PART_OF_TEXT.test(code) && this.within(args);
    return this.mask(partly ? message.replace(/"(?:[^"\\]|\\.)*"|U\+\w+/g, MASK) : message);
  }

  #maskEnd(text: string): string {
    for (const form of this.#forms) {
      for (let length = Math.min(form.length, text.length); length >= MIN_PREFIX_LENGTH; length--) {
        if (text.endsWith(form.slice(0, length))) return text.slice(0, -length) + MASK;
      }
    }
    return text;
  }
}
