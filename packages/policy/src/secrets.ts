import { quote } from '@thumbwright/core';

export const MASK = '***';
/** A shorter start of a secret tells nothing, and would match everywhere. */
const SHORTEST_START = 4;
/** These errors quote what a field holds instead, or single characters of the text. */
const QUOTES_A_PART = /^(TEXT_MISMATCH|UNTYPEABLE_TEXT)$/;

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
      encodeURIComponent(Buffer.from(secret).toString()),
      ...secret.split(/\r?\n/).filter((line) => line.length >= SHORTEST_START),
    ];
    // Longest first, as one secret may hold another.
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

  /** The message of an error that a call with `args` ended in. */
  maskError({ code, message }: { code: string; message: string }, args: unknown): string {
    const partly = QUOTES_A_PART.test(code) && this.within(args);
    return this.mask(partly ? message.replace(/"(?:[^"\\]|\\.)*"|U\+\w+/g, MASK) : message);
  }

  #maskEnd(text: string): string {
    for (const form of this.#forms) {
      for (let length = Math.min(form.length, text.length); length >= SHORTEST_START; length--) {
        if (text.endsWith(form.slice(0, length))) return text.slice(0, -length) + MASK;
      }
    }
    return text;
  }
}
