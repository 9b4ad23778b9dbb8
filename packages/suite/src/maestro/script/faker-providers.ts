// Datafaker's common methods, with its arguments and formats, on the English data of Faker.js.
import { createRequire } from 'node:module';
import type { Faker } from '@faker-js/faker';

/** An expression gives every argument as a text, so each method converts its own. */
type Method = (...args: unknown[]) => unknown;

const MOST = 100_000;
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const SPECIAL = '!@#$%^&*';
const UNIT_MS: Record<string, number> = { SECONDS: 1e3, MINUTES: 6e4, HOURS: 36e5, DAYS: 864e5 };

/** A script cannot wait for an import, and most flows need none of these libraries. */
const load = createRequire(import.meta.url);
const en = (): Faker => (load('@faker-js/faker/locale/en') as { faker: Faker }).faker;

function number(value: unknown): number {
  const parsed = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof parsed === 'number' && Number.isFinite(parsed)) return parsed;
  throw new Error('an argument is not a number');
}

function count(value: unknown): number {
  const parsed = number(value);
  if (Number.isInteger(parsed) && parsed >= 0 && parsed <= MOST) return parsed;
  throw new Error(`a count must be a whole number from 0 to ${MOST}`);
}

function text(value: unknown): string {
  if (typeof value === 'string') return value;
  throw new Error('an argument is not a text');
}

const isFlag = (value: unknown): boolean => /^(true|false)$/.test(String(value));
const isOn = (value: unknown): boolean => String(value) === 'true';
/** Both ends can come up. */
const int = (min: number, max: number): number => min + Math.floor(Math.random() * (max - min + 1));
const pick = <T>(choices: ArrayLike<T>): T | undefined => choices[int(0, choices.length - 1)];
const several = <T>(length: unknown, make: () => T): T[] =>
  Array.from({ length: count(length) }, make);
const drawn = (alphabet: string, length: unknown): string =>
  several(length, () => pick(alphabet)).join('');
const decimal = (min: unknown, max: unknown): number =>
  number(min) + Math.random() * (number(max) - number(min));

/** The upper end never comes up. */
function numberBetween(from: unknown, to: unknown): number {
  const [min, max] = [Math.min(number(from), number(to)), Math.max(number(from), number(to))];
  if (!Number.isInteger(min) || !Number.isInteger(max)) return decimal(min, max);
  return min === max ? min : int(min, max - 1);
}

/** A number of exactly so many digits. One that JavaScript would round stays a text. */
function randomNumber(length: unknown = int(1, 10)): number | string {
  const digits = drawn(DIGITS.slice(1), 1) + drawn(DIGITS, Math.max(count(length) - 1, 0));
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : digits;
}

/** Takes no length, one, or a range, and then whether to include capitals, symbols and digits. */
function letters(args: unknown[], usual: [number, number], digitsByDefault = false): string {
  const lengths = args.filter((each) => !isFlag(each)).map(count);
  const flags = args.filter(isFlag).map(isOn);
  const [min = 0, max = min] = lengths.length > 0 ? lengths : usual;
  const [upper, special, digits = digitsByDefault] =
    lengths.length > 0 ? flags : [false, false, ...flags];
  const wanted = [upper && UPPER, special && SPECIAL, digits && DIGITS].filter(Boolean) as string[];
  const length = int(min, max);
  // One of each kind is certain, so that a password meets the rule that it was asked for.
  const certain = [...wanted, LOWER].slice(0, length).map((alphabet) => drawn(alphabet, 1));
  const rest = drawn(LOWER + wanted.join(''), length - certain.length);
  return [...certain, ...rest.split('')]
    .map((letter) => ({ letter, place: Math.random() }))
    .toSorted((a, b) => a.place - b.place)
    .map(({ letter }) => letter)
    .join('');
}

/** Faker.js has a few names with hyphens or accents, which Datafaker's English has not. */
function plainName(make: () => string): string {
  const name = make();
  return /^[A-Za-z]+$/.test(name) ? name : plainName(make);
}

const firstName = (sex?: 'female' | 'male'): string => plainName(() => en().person.firstName(sex));
const lastName = (): string => plainName(() => en().person.lastName());
const fullName = (): string => `${firstName()} ${lastName()}`;
const mailbox = (name: unknown = fullName()): string =>
  text(name)
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '.')
    .replace(/[^a-z\d.]/g, '');
const username = (): string => mailbox();
const password: Method = (...args) => letters(args, [8, 16], true);
const numerify = (pattern: unknown): string => text(pattern).replace(/#/g, () => drawn(DIGITS, 1));
const letterify = (pattern: unknown, upper?: unknown): string =>
  text(pattern).replace(/\?/g, () => drawn(isOn(upper) ? UPPER : LOWER, 1));
const areaCode = (): string => String(pick([202, 212, 305, 312, 415, 475, 617]));
const localNumber = (): string => numerify(`${int(2, 9)}${int(2, 9)}#-####`);
const phone = (): string => `(${areaCode()}) ${localNumber()}`;
const internationalPhone = (): string => `+1 ${areaCode()}-${localNumber()}`;
const cardNumber = (): string => en().finance.creditCardNumber('4###-####-####-###L');
const ssn = (): string => `${int(100, 665)}-${int(10, 99)}-${int(1000, 9999)}`;
const sentence = (words: unknown = 3, more: unknown = 6): string =>
  en().lorem.sentence(Math.max(1, count(words) + int(0, count(more))));
const paragraph = (sentences: unknown = 3): string =>
  several(count(sentences) + int(0, 2), () => sentence()).join(' ');

function regexify(pattern: unknown): string {
  if (/\d{6}\}/.test(text(pattern))) throw new Error(`a pattern must repeat under ${MOST} times`);
  const RandExp = load('randexp') as new (pattern: string) => { gen(): string };
  return new RandExp(text(pattern)).gen();
}

/** date-fns reads the same pattern letters as Java. */
function formatted(date: Date, pattern: unknown): string {
  const { format } = load('date-fns/format') as typeof import('date-fns');
  const options = { useAdditionalDayOfYearTokens: true, useAdditionalWeekYearTokens: true };
  return format(date, text(pattern), options);
}

/** `usual` is the pattern for a call that gives none. */
function dates(usual: { birthday: string; moment?: string }): Record<string, Method> {
  const moment =
    (sign: number): Method =>
    (...args) => {
      const at = args.findIndex((each) => Object.hasOwn(UNIT_MS, String(each)));
      if (at < 1 && args.length > 0)
        throw new Error('give an amount, and then a unit such as DAYS');
      const [most, least = 0] = at < 1 ? [365] : args.slice(0, at);
      const ms = decimal(least, most) * (UNIT_MS[String(args[at])] ?? 864e5);
      const date = new Date(Date.now() + sign * ms);
      const pattern = args[at + 1] ?? usual.moment;
      return pattern === undefined ? date.toISOString() : formatted(date, pattern);
    };
  return {
    past: moment(-1),
    future: moment(1),
    birthday(...args) {
      const [min, max, pattern = usual.birthday] = args.length < 2 ? [18, 65, ...args] : args;
      const date = en().date.birthdate({ mode: 'age', min: count(min), max: count(max) });
      return formatted(date, pattern);
    },
  };
}

/** The methods of `faker` itself. */
export const DIRECT: Record<string, Method> = {
  numerify,
  letterify,
  bothify: (pattern, upper) => letterify(numerify(pattern), upper),
  regexify,
  examplify: (example) =>
    text(example).replace(/[a-z\d]/gi, (each) =>
      drawn([LOWER, UPPER].find((alphabet) => alphabet.includes(each)) ?? DIGITS, 1),
    ),
  templatify: (pattern, mark, ...choices) =>
    text(pattern).replaceAll(text(mark), () => text(pick(choices))),
};

export const PROVIDERS: Record<string, Record<string, Method>> = {
  address: {
    buildingNumber: () => en().location.buildingNumber(),
    city: () => en().location.city(),
    cityName: () => pick(en().definitions.location.city_name),
    country: () => en().location.country(),
    countryCode: () => en().location.countryCode(),
    fullAddress() {
      const { location } = en();
      const state = location.state({ abbreviated: true });
      return `${location.streetAddress()}, ${location.city()}, ${state} ${drawn(DIGITS, 5)}`;
    },
    latitude: () => decimal(-90, 90).toFixed(8),
    longitude: () => decimal(-180, 180).toFixed(8),
    postcode: () => drawn(DIGITS, 5),
    secondaryAddress: () => en().location.secondaryAddress(),
    state: () => en().location.state(),
    stateAbbr: () => en().location.state({ abbreviated: true }),
    streetAddress: (full) => en().location.streetAddress(isOn(full)),
    streetAddressNumber: () => String(int(1, 999)),
    streetName: () => en().location.street(),
    timeZone: () => en().location.timeZone(),
    zipCode: () => drawn(DIGITS, 5),
    zipCodePlus4: () => numerify('#####-####'),
  },
  animal: { name: () => en().animal.type() },
  book: {
    author: () => en().book.author(),
    genre: () => en().book.genre(),
    publisher: () => en().book.publisher(),
    title: () => en().book.title(),
  },
  bool: { bool: () => Math.random() < 0.5 },
  business: { creditCardNumber: cardNumber, securityCode: () => drawn(DIGITS, 3) },
  color: {
    hex: (hash = true) => (isOn(hash) ? '#' : '') + drawn(`${DIGITS}ABCDEF`, 6),
    name: () => en().color.human(),
  },
  commerce: {
    department: () => en().commerce.department(),
    material: () => en().commerce.productMaterial(),
    price: (min = 0, max = 100) => decimal(min, max).toFixed(2),
    productName: () => en().commerce.productName(),
  },
  company: {
    bs: () => en().company.buzzPhrase(),
    buzzword: () => en().company.buzzNoun(),
    catchPhrase: () => en().company.catchPhrase(),
    name: () => en().company.name(),
  },
  country: {
    countryCode2: () => en().location.countryCode('alpha-2').toLowerCase(),
    countryCode3: () => en().location.countryCode('alpha-3').toLowerCase(),
    currency: () => en().finance.currencyName(),
    currencyCode: () => en().finance.currencyCode(),
    name: () => en().location.country(),
  },
  credentials: { password, username },
  date: dates({ birthday: 'yyyy-MM-dd HH:mm:ss.SSS', moment: 'yyyy-MM-dd HH:mm:ss.SSS' }),
  finance: {
    bic: () => en().finance.bic(),
    creditCard: cardNumber,
    iban: (country) => en().finance.iban(country ? { countryCode: text(country) } : {}),
    usRoutingNumber: () => en().finance.routingNumber(),
  },
  food: {
    dish: () => en().food.dish(),
    fruit: () => en().food.fruit(),
    ingredient: () => en().food.ingredient(),
    vegetable: () => en().food.vegetable(),
  },
  idNumber: { ssnValid: ssn, valid: ssn },
  internet: {
    domainName: () => en().internet.domainName(),
    emailAddress: (name) => `${mailbox(name)}@${pick(['gmail.com', 'hotmail.com', 'yahoo.com'])}`,
    ipV4Address: () => en().internet.ipv4(),
    ipV6Address: () => en().internet.ipv6(),
    macAddress: () => en().internet.mac(),
    password,
    safeEmailAddress: (name) => `${mailbox(name)}@example.com`,
    slug: () => en().lorem.words(2).replace(' ', '_'),
    url: () => en().internet.url(),
    username,
    uuid: () => en().string.uuid(),
    uuidv4: () => en().string.uuid(),
  },
  job: {
    field: () => en().person.jobArea(),
    position: () => en().person.jobType(),
    title: () => en().person.jobTitle(),
  },
  // Maestro's manual has this one as its example.
  lordOfTheRings: {
    character: () => pick(['Aragorn', 'Boromir', 'Elrond', 'Galadriel', 'Gimli', 'Legolas']),
    location: () => pick(['Bree', 'Gondor', 'Isengard', 'Mordor', 'Rivendell', 'Rohan']),
  },
  lorem: {
    character: () => drawn(LOWER, 1),
    characters: (...args) => letters(args, [255, 255]),
    fixedString: (length) => paragraph(Math.ceil(count(length) / 8)).slice(0, count(length)),
    paragraph,
    paragraphs: (length) => several(length, () => paragraph()),
    sentence,
    sentences: (length) => several(length, () => sentence()),
    word: () => en().lorem.word(),
    words: (length = 3) => several(length, () => en().lorem.word()),
  },
  name: {
    femaleFirstName: () => firstName('female'),
    firstName: () => firstName(),
    fullName,
    lastName,
    maleFirstName: () => firstName('male'),
    name: fullName,
    nameWithMiddle: () => `${fullName()} ${lastName()}`,
    prefix: () => en().person.prefix(),
    suffix: () => en().person.suffix(),
    title: () => en().person.jobTitle(),
    username,
  },
  number: {
    digit: () => drawn(DIGITS, 1),
    digits: (length) => drawn(DIGITS, length),
    negative: () => int(-(2 ** 31), -1),
    numberBetween,
    positive: () => int(1, 2 ** 31 - 2),
    randomDigit: () => int(0, 9),
    randomDigitNotZero: () => int(1, 9),
    randomDouble: (places, min, max) => Number(decimal(min, max).toFixed(count(places))),
    randomNumber,
  },
  options: { option: (...choices) => pick(choices.flat()) },
  phoneNumber: {
    cellPhone: phone,
    cellPhoneInternational: internationalPhone,
    extension: () => drawn(DIGITS, 4),
    phoneNumber: phone,
    phoneNumberInternational: internationalPhone,
    phoneNumberNational: phone,
    subscriberNumber: (length = 4) => drawn(DIGITS, length),
  },
  text: {
    character: () => drawn(LOWER + UPPER, 1),
    lowercaseCharacter: () => drawn(LOWER, 1),
    text: (...args) => letters(args, [20, 80]),
    uppercaseCharacter: () => drawn(UPPER, 1),
  },
  timeAndDate: dates({ birthday: 'yyyy-MM-dd' }),
};
