import { openAppData } from '@thumbwright/android/data';
import { maskLiterals, onlyReads, VALUE_TYPES } from '@thumbwright/app-data';
import { badArgument } from '@thumbwright/core';
import { denied, looksSecret, MASK, SHORTEST_SECRET } from '@thumbwright/policy';
import { deviceTool, flag, type ArgsOf } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf, namedApps } from '../shared.ts';
import * as reports from './data-reports.ts';
import { exactPackage, user } from './shared.ts';

const MAX_ROWS = 100;
const MAX_TEXT_LENGTH = 1_000_000;

/** Offered as text, since schemas stay flat. Any other JSON value is taken as its text. */
const anyValue = z.preprocess(
  (given) => (typeof given === 'string' ? given : JSON.stringify(given)),
  z.string().max(MAX_TEXT_LENGTH),
);

const ARGS = {
  app: exactPackage,
  file: z.string().min(1).max(500).optional().describe('Name or path'),
  key: z.string().max(1000).optional(),
  value: anyValue.optional(),
  type: z.enum(VALUE_TYPES).optional().describe('For a new key'),
  remove: flag,
  sql: z.string().max(MAX_TEXT_LENGTH).optional(),
  undo: flag,
  force: flag,
  user: user.meta({ description: undefined }),
};

type DataArgs = ArgsOf<typeof ARGS>;

function check({ key, value, type, remove, sql, undo, force }: DataArgs): void {
  const sets = value !== undefined;
  if ([key !== undefined || sets || remove, sql !== undefined, undo].filter(Boolean).length > 1) {
    throw badArgument('key, sql and undo do not go together', 'Give one of them.');
  }
  if (sets && remove) throw badArgument('value and remove do not go together', 'Give one of them.');
  if (key === undefined && (sets || remove)) throw badArgument('key is missing', 'Give it.');
  if (type && !sets) throw badArgument('type needs value', 'Give both.');
  if (force && !undo) throw badArgument('force needs undo', 'Give both, or leave it out.');
}

export const appData = deviceTool({
  name: 'app_data',
  description:
    "Read or seed a debug build's SharedPreferences, DataStore, AsyncStorage and SQLite. app alone lists them. A write stops the app; undo takes it back.",
  effect: 'read',
  args: ARGS,
  check,
  apps: namedApps,
  changes: ({ value, remove = false, sql, undo = false }) =>
    value !== undefined || remove || undo || (sql !== undefined && !onlyReads(sql)),
  permit(_args, { remote, allowApps }) {
    if (!remote || allowApps.length > 0) return;
    const cause = "on a rig, an app's data may hold the sign-in of another client";
    throw denied(cause, 'Ask the operator to name the apps under test with --allow-app.');
  },
  irreversible: ({ app, force }) =>
    force ? `undo a write to ${app}, and lose what the app has written there since` : undefined,
  traced: (args) => ({
    ...args,
    // A switch is no credential, and an export by a later command has only the trace to go by.
    ...(args.value !== undefined && !/^(true|false)$/.test(args.value) && { value: MASK }),
    ...(args.sql !== undefined && { sql: maskLiterals(args.sql, MASK) }),
  }),
  exported: (args) => args,
  async run({ app, file, key, value, type, remove, sql, undo, force, ...args }, context) {
    const data = openAppData(await adbOf(context), app, args.user);
    const options = { file, signal: context.signal };
    if (undo) return reports.undone(app, await data.undo({ ...options, force }));
    if (sql !== undefined) {
      return reports.sql(app, await data.sql(sql, { ...options, maxRows: MAX_ROWS }));
    }
    if (key === undefined) {
      if (file === undefined)
        return reports.stores(app, await data.list({ ...options, values: true }));
      return reports.contents(await data.read(file, options));
    }
    if (remove) return reports.written(app, await data.remove(key, options));
    if (value === undefined) return reports.preference(await data.get(key, options));
    // The app may show a token that it was given, and a later step would then record it.
    if (value.length >= SHORTEST_SECRET && looksSecret(key, value))
      context.session.secrets.add(value);
    return reports.written(app, await data.set(key, value, { ...options, type, fromText: true }));
  },
});
