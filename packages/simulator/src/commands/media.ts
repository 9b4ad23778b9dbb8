// `content`, for the media store's tables of images and videos.
import { posix } from 'node:path';
import { fail, lines, option, type Command } from '../shell/command.ts';

const TABLES = { images: /\.(png|jpe?g|gif|webp)$/i, video: /\.(mp4|webm|3gp)$/i };
/** As on Android 11, a path through the link `/sdcard` does not reach the external volume. */
const SHARED = /^\/storage\/emulated\/0\/(.+)/;
const EQUALS = /(\w+)='((?:[^']|'')*)'(?: AND |$)/gy;

const tableOf = (path: string): string | undefined =>
  Object.entries(TABLES).find(([, names]) => names.test(path))?.[0];

const scanFile: Command = (args, { phone, out }) => {
  const { media, files } = phone;
  const [, path] = SHARED.exec(option(args, '--arg') ?? '') ?? [];
  // The scanner passes over hidden files and folders.
  const found = path !== undefined && !/(^|\/)\./.test(path) && files.read(`/sdcard/${path}`);
  const table = found ? tableOf(path) : undefined;
  if (path && table && !media.includes(path)) media.push(path);
  const uri =
    path && table && `content://media/external_primary/${table}/media/${media.indexOf(path) + 1}`;
  out(`Result: Bundle[{android.intent.extra.STREAM=${uri || 'null'}}]\n`);
  return 0;
};

/** `--where` may only compare columns with texts, joined by AND. */
const query: Command = (args, { phone, out, err }) => {
  const table = /^content:\/\/media\/external\/(\w+)\/media$/.exec(
    option(args, '--uri') ?? '',
  )?.[1];
  const where = option(args, '--where') ?? '';
  const tests = [...where.matchAll(EQUALS)];
  if (!table || tests.map(([all]) => all).join('') !== where) {
    return fail(err, 0, 'Error while accessing provider:media');
  }
  const columns = (option(args, '--projection') ?? '_id:_display_name:relative_path').split(':');
  const rows = phone.media.flatMap((path, at) => {
    const row: Record<string, string> = {
      _id: String(at + 1),
      _display_name: posix.basename(path),
      relative_path: `${posix.dirname(path)}/`,
    };
    const fits = tests.every(
      ([, name = '', text = '']) => row[name] === text.replaceAll("''", "'"),
    );
    return fits && tableOf(path) === table
      ? columns.map((name) => `${name}=${row[name]}`).join(', ')
      : [];
  });
  out(lines(rows.length > 0 ? rows.map((row, at) => `Row: ${at} ${row}`) : ['No result found.']));
  return 0;
};

export const mediaContent: Command = (args, context) => {
  if (args[0] === 'query') return query(args, context);
  if (args[0] === 'call' && option(args, '--method') === 'scan_file')
    return scanFile(args, context);
  return fail(context.err, 0, 'Error while accessing provider:media');
};
