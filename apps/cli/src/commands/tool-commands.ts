import { extname } from 'node:path';
import { messageOf, quote, ThumbwrightError, writeFileAtomic } from '@thumbwright/core';
import { Catalogue, type ToolListing } from '@thumbwright/runtime';
import type { FlagOptions } from '@thumbwright/settings';
import { core } from '@thumbwright/tools/core';
import { JSON_FLAG, readArguments, type Command } from '../command.ts';
import { printReply, runTool } from '../run-tool.ts';
import { observeSaved } from './saved-dump.ts';

type Properties = NonNullable<ToolListing['inputSchema']['properties']>;
type Values = Record<string, unknown>;

const flagName = (name: string): string => name.replaceAll('_', '-');

/** A tool's arguments as flags. `device` is a shared flag already, and `target` is a plain word. */
function propertiesOf(tool: string): Properties {
  const listing = new Catalogue([core]).list().find(({ name }) => name === tool);
  const all = Object.entries(listing?.inputSchema.properties ?? {});
  return Object.fromEntries(all.filter(([name]) => name !== 'device' && name !== 'target'));
}

function flagHelp(tool: string): string[] {
  return Object.entries(propertiesOf(tool)).map(
    ([name, { type, enum: values, description = '' }]) => {
      const value =
        type === 'boolean' ? '' : ` ${values?.join('|') ?? (type === 'string' ? 'TEXT' : 'N')}`;
      return `${`--${flagName(name)}${value}`.padEnd(34)}${description}`.trimEnd();
    },
  );
}

function readToolArguments(
  tool: string,
  argv: string[],
  own: FlagOptions,
  words: number,
): ReturnType<typeof readArguments> & { args: Values; own: Values } {
  const properties = Object.entries(propertiesOf(tool));
  const options = properties.map(([name, { type }]) => [
    flagName(name),
    { type: type === 'boolean' ? type : 'string' },
  ]);
  const loaded = readArguments(
    argv,
    { ...(Object.fromEntries(options) as FlagOptions), ...JSON_FLAG, ...own },
    words,
  );
  const values: Values = loaded.flags;
  const given = properties.flatMap(([name]) =>
    values[flagName(name)] === undefined ? [] : [[name, values[flagName(name)]]],
  );
  return { ...loaded, own: values, args: Object.fromEntries(given) as Values };
}

export const devices: Command = {
  usage: '',
  summary: 'List devices and their displays',
  onRig: true,
  async run(argv) {
    const { settings, flags } = readArguments(argv, JSON_FLAG, 0);
    return printReply(await runTool(settings, 'list_devices', {}), flags.json);
  },
};

export const observe: Command = {
  usage: '[--from dump.xml]',
  summary: 'Read the screen, or a saved dump, as text',
  onRig: true,
  help: () => flagHelp('observe'),
  async run(argv) {
    const { settings, args, own } = readToolArguments(
      'observe',
      argv,
      { from: { type: 'string' } },
      0,
    );
    const json = own.json === true;
    if (typeof own.from === 'string') return observeSaved(own.from, args, json);
    return printReply(await runTool(settings, 'observe', args), json);
  },
};

export const tap: Command = {
  usage: '<target>',
  summary: 'Tap a ref, a label or a point, and say what changed',
  onRig: true,
  help: () => flagHelp('tap'),
  async run(argv) {
    const { settings, args, own, positionals } = readToolArguments('tap', argv, {}, 1);
    return printReply(
      await runTool(settings, 'tap', { ...args, target: positionals[0] }),
      own.json === true,
    );
  },
};

const FORMATS = new Map([
  ['.png', 'png'],
  ['.jpg', 'jpeg'],
  ['.jpeg', 'jpeg'],
  ['.webp', 'webp'],
] as const);

export const screenshot: Command = {
  usage: '[--out FILE]',
  summary: 'Save the screen as an image, or draw it in characters',
  onRig: true,
  help: () => [
    '--out FILE'.padEnd(34) + 'Write the scaled picture, whose points are f3:x,y',
    ...flagHelp('screenshot'),
  ],
  async run(argv) {
    const { settings, args, own } = readToolArguments(
      'screenshot',
      argv,
      { out: { type: 'string' } },
      0,
    );
    const out = typeof own.out === 'string' ? own.out : undefined;
    const imageFormat = (FORMATS as Map<string, typeof settings.imageFormat>).get(
      extname(out ?? '').toLowerCase(),
    );
    const reply = await runTool(
      { ...settings, imageFormat: imageFormat ?? settings.imageFormat },
      'screenshot',
      args,
    );
    if (out !== undefined && !reply.error) {
      await writeFileAtomic(out, reply.image?.data ?? `${reply.text}\n`).catch((error: unknown) => {
        throw new ThumbwrightError(
          'STORAGE_FAILED',
          messageOf(error),
          'Give --out a file that can be written.',
        );
      });
    }
    return printReply(reply, own.json === true, out);
  },
};

export const call: Command = {
  usage: '<tool> [name=value ... | JSON]',
  summary: 'Call any tool (--list-tools shows them)',
  onRig: true,
  async run(argv) {
    const { settings, flags, positionals } = readArguments(argv, JSON_FLAG, Infinity);
    const [tool, ...words] = positionals;
    if (tool === undefined)
      throw new ThumbwrightError('BAD_ARGUMENT', 'no tool was named', 'See --list-tools.');
    const args: Values = Object.assign({}, ...words.map(argumentsIn)) as Values;
    return printReply(await runTool(settings, tool, args), flags.json);
  },
};

function argumentsIn(word: string): Values {
  const [, name, value] = /^([\w-]+)=(.*)$/s.exec(word) ?? [];
  if (name !== undefined) return { [name.replaceAll('-', '_')]: value };
  try {
    if (word.trimStart().startsWith('{')) return JSON.parse(word) as Values;
  } catch {
    // Reported below, with the form that needs no quoting.
  }
  const cause = `${quote(word, 60)} is neither name=value nor a JSON object`;
  throw new ThumbwrightError('BAD_ARGUMENT', cause, 'Write it as target="Sign in".');
}
