// The kinds of value that commands take. A value that came from `${…}` is always a text.
import * as z from 'zod';

/** `10_000` is a number to Maestro. */
const withoutSeparators = (given: string): string => given.replace(/(?<=\d)_+(?=\d)/g, '');

export const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const flag = z.union([z.boolean(), z.stringbool()]);
export const decimal = z
  .union([z.number(), z.string().trim().min(1).overwrite(withoutSeparators)])
  .pipe(z.coerce.number());
export const whole = decimal.pipe(z.int());
export const milliseconds = whole.pipe(z.number().min(0));
export const variables = z.record(z.string(), text);

/** One of these words, in any letter case. */
export const oneOf = <const Word extends string>(...words: Word[]): z.ZodType<Word> =>
  text
    .transform((given) => words.find((word) => word.toLowerCase() === given.toLowerCase()) ?? given)
    .pipe(z.enum(words));
