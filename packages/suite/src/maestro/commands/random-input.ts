import * as z from 'zod';
import { whole } from '../fields.ts';
import { callFaker } from '../script/faker.ts';
import { defineCommand, type CommandType } from '../types.ts';
import { typeText } from './typing.ts';

const USUAL_LENGTH = 8;
const display = whole.optional();

/** `method` is one of `faker`, and takes the length. */
const ofLength = (name: string, method: string): CommandType =>
  defineCommand({
    name,
    args: z.strictObject({ length: whole.pipe(z.number().max(10_000)).optional(), display }),
    run({ length = 0, display: on }, step) {
      const value = callFaker(method, [length > 0 ? length : USUAL_LENGTH]);
      return typeText(String(value), step, on);
    },
  });

const ofKind = (name: string, method: string): CommandType =>
  defineCommand({
    name,
    args: z.strictObject({ display }),
    run: (args, step) => typeText(plainText(method), step, args.display),
  });

/** Not every backend can type a name such as Curaçao, and a flow must not fail by chance. */
function plainText(method: string): string {
  const value = String(callFaker(method, []));
  return /^[ -~]+$/.test(value) ? value : plainText(method);
}

export const RANDOM_INPUT: CommandType[] = [
  ofLength('inputRandomText', 'text.text'),
  ofLength('inputRandomNumber', 'number.randomNumber'),
  ofKind('inputRandomEmail', 'internet.emailAddress'),
  ofKind('inputRandomPersonName', 'name.fullName'),
  ofKind('inputRandomCityName', 'address.cityName'),
  ofKind('inputRandomCountryName', 'address.country'),
  ofKind('inputRandomColorName', 'color.name'),
];
