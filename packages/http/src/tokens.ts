import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { ThumbwrightError } from '@thumbwright/core';
import { readJsonFile } from '@thumbwright/settings';
import * as z from 'zod';

/** What a token allows. A list that is absent allows all that the rig has. */
export interface Grant {
  name: string;
  /** May approve, use the console and connect devices. */
  operator: boolean;
  /** Whoever calls a rig that was given no tokens. It has an operator's tools, but no say in approvals. */
  anonymous?: boolean;
  profiles?: string[];
  devices?: string[];
  /** Dollars a UTC day, over all of its sessions. */
  visionUsd?: number;
}

export interface NamedToken extends Grant {
  token: string;
}

const LOCAL: Grant = { name: 'local', operator: false, anonymous: true };
const HINT = 'See docs/rigs.md for the format.';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** The tokens of a rig. Only their digests are kept. */
export class Tokens {
  readonly grants: Grant[];
  /** The operator's token, which is made when none are given, so that a caller is never the approver. */
  readonly generated: string | undefined;
  readonly #digests: Buffer[];

  constructor(given: readonly NamedToken[]) {
    this.generated = given.length > 0 ? undefined : randomBytes(24).toString('hex');
    const tokens: readonly NamedToken[] = this.generated
      ? [{ name: 'operator', operator: true, token: this.generated }]
      : given;
    const grants = tokens.map(({ token: _secret, ...grant }) => grant);
    this.grants = this.required ? grants : [...grants, LOCAL];
    this.#digests = tokens.map(({ token }) => digest(token));
    const odd = tokens.find(({ token }) => !/^[!-~]+$/.test(token));
    if (odd) {
      const cause = `the token of ${odd.name} is empty, or cannot be sent in a header`;
      throw new ThumbwrightError('BAD_CONFIG', cause, 'Use visible ASCII without spaces.');
    }
    // A name is also a file name, and some disks ignore case.
    const names = tokens.map(({ name }) => name.toLowerCase());
    for (const values of [names, tokens.map(({ token }) => token)]) {
      if (new Set(values).size === values.length) continue;
      const cause = 'two tokens have the same name or the same value';
      throw new ThumbwrightError('BAD_CONFIG', cause, 'Give each its own.');
    }
  }

  get required(): boolean {
    return this.generated === undefined;
  }

  /** Undefined for a wrong token, where one is required. */
  grantFor(token: string | undefined): Grant | undefined {
    const given = digest(token ?? '');
    // Every digest is compared in full, so the time taken says nothing about any token.
    const at = this.#digests.map((known) => timingSafeEqual(known, given)).indexOf(true);
    return this.grants[at] ?? (this.required ? undefined : LOCAL);
  }
}

/** No error quotes the file, since it holds secrets. */
export function readTokens(path: string): NamedToken[] {
  const entry = z.strictObject({
    name: z.string().regex(/^\w[\w.-]{0,39}$/, 'use up to 40 of A-Z, a-z, 0-9, _, . and -'),
    token: z.string().min(16),
    operator: z.boolean().default(false),
    profiles: z.array(z.string()).optional(),
    devices: z.array(z.string()).optional(),
    vision_usd: z.number().min(0).optional(),
  });
  const json = readJsonFile(path, '[{ "name": "lead", "token": "…" }]');
  const { data, error } = z.array(entry).min(1).safeParse(json);
  if (data) return data.map(({ vision_usd: visionUsd, ...rest }) => ({ ...rest, visionUsd }));
  const details = error.issues.map(({ path: at, code, message }) => {
    const fault = code === 'unrecognized_keys' ? 'it has an unknown key' : message;
    return `${at.join('.') || 'the file'}: ${fault}`;
  });
  throw new ThumbwrightError('BAD_CONFIG', `${path} is not a list of tokens`, HINT, { details });
}
