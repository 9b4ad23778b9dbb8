import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  badArgument,
  messageOf,
  quote,
  ThumbwrightError,
  writeFileAtomic,
} from '@thumbwright/core';
import { CLIENTS, type Client, type Server } from './clients.ts';
import { json } from './json.ts';
import { lostSettings } from './lost-settings.ts';
import { isTable, merge, nest, Unmergeable, valueAt, type Format } from './merge.ts';
import { installSkill, type SkillResult } from './skill-file.ts';
import { toml } from './toml.ts';

export interface InitOptions {
  client: string | undefined;
  write: boolean;
  server: Server;
  /** The text of SKILL.md, for a client that has skills. */
  skill?: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  platform?: NodeJS.Platform;
}

export interface InitResult {
  path: string;
  /** False too when the file already held the entry. */
  written: boolean;
  skill?: Omit<SkillResult, 'text'>;
  /** What to print, without a closing line break. */
  text: string;
}

const NAME = 'thumbwright';

/** Shows what a client needs to use Thumbwright, or writes it. */
export async function runInit(options: InitOptions): Promise<InitResult> {
  const client = findClient(options.client);
  const entry = await initServer(client, options);
  if (client.note) entry.text += `\n${options.write ? '' : '\n'}${client.note}`;
  if (client.skills === undefined || options.skill === undefined) return entry;
  const path = resolve(options.cwd, client.skills, NAME, 'SKILL.md');
  const { text, ...skill } = await installSkill(path, options.skill, options.write);
  return { ...entry, skill, text: `${entry.text}\n${options.write ? '' : '\n'}${text}` };
}

/** Shows a client's entry for our server, or merges it into the client's config file. */
async function initServer(client: Client, options: InitOptions): Promise<InitResult> {
  const { server, cwd, env, platform = process.platform } = options;
  const path = client.file({ cwd, env, platform });
  const format = path.endsWith('.toml') ? toml : json;

  if (!options.write) {
    const snippet = merge(
      format,
      '',
      nest([...client.servers({}), NAME], client.entry(server, {})),
    );
    const text = `For ${client.title}, merge this into ${path} (--write does it for you):\n\n${snippet}`;
    return { path, written: false, text: text.trimEnd() };
  }
  try {
    return await writeEntry(client, server, path, format);
  } catch (error) {
    throw explain(error, path);
  }
}

function findClient(name: string | undefined): Client {
  const client = Object.entries(CLIENTS).find(([key]) => key === name?.toLowerCase())?.[1];
  if (client) return client;
  throw badArgument(
    name === undefined ? 'init needs a client' : `there is no client ${quote(name, 80)}`,
    `Name one of ${Object.keys(CLIENTS).join(', ')}.`,
  );
}

async function writeEntry(
  client: Client,
  server: Server,
  path: string,
  format: Format,
): Promise<InitResult> {
  const content = await readText(path);
  const bom = content.startsWith('\ufeff') ? '\ufeff' : '';
  const before = content.slice(bom.length);
  const document = format.parse(before);
  const keys = [...client.servers(document), NAME];
  const old = valueAt(document, keys);
  // An entry with both a URL and a command is refused by some clients and misread by others.
  if (isTable(old) && (old.url ?? old.httpUrl) !== undefined) {
    throw new Unmergeable(`already has a ${NAME} entry for a remote server`);
  }

  const after = merge(format, before, nest(keys, client.entry(server, isTable(old) ? old : {})));
  if (after === before) return { path, written: false, text: `${path} is already up to date.` };
  await writeFileAtomic(path, bom + after, { mkdir: true });
  const done = old ? `Updated the command and arguments of ${NAME} in` : `Added ${NAME} to`;
  const lost = isTable(old) ? lostSettings(old, server) : [];
  const text = [`${done} ${path}`, ...lost, `Restart ${client.title} to load it.`].join('\n');
  return { path, written: true, text };
}

/** The file's text with any BOM, or nothing when there is no file. */
async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return Buffer.alloc(0);
  });
  // Anything else would not survive being written back, and the clients read only UTF-8.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Unmergeable('is not saved as UTF-8');
  return bytes.toString();
}

function explain(error: unknown, path: string): unknown {
  const byHand = 'run init without --write and add the entry by hand';
  if (error instanceof Unmergeable) {
    return new ThumbwrightError(
      'BAD_CONFIG',
      `${path} ${error.message}, so it was left as it is`,
      `Change that, or ${byHand}.`,
    );
  }
  if (!(error instanceof Error && 'syscall' in error)) return error;
  return new ThumbwrightError(
    'STORAGE_FAILED',
    `${path} could not be updated (${messageOf(error)})`,
    `Check that it is a file you may write, or ${byHand}.`,
    { cause: error },
  );
}
