// Reads flows, with the subflows, scripts and other files that they name.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, parse, relative, resolve, sep } from 'node:path';
import { didYouMean, quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import type { SourceLocation } from '../../project/types.ts';
import type { Script } from '../script/scripts.ts';
import { checkSyntax } from '../script/syntax.ts';
import type { Command, Flow } from '../types.ts';
import { readCommands, type Scope } from './commands.ts';
import { checkExpressions } from './expressions.ts';
import { readable, readYamlText } from './files.ts';
import type { Findings } from './findings.ts';
import { outlineOf, readHeader, type FlowFile } from './header.ts';
import { parseYaml } from './yaml.ts';

const MAX_FLOWS = 5000;
const MAX_NESTED_FLOWS = 50;
/** A subflow counts each time that it is called. */
const MAX_COMMANDS = 100_000;

/** Reads each file once, however many flows name it. Paths are absolute. */
export class FlowReader {
  readonly #root: string;
  readonly #host: HostAccess;
  readonly #findings: Findings;
  readonly #outlines = new Map<string, FlowFile | undefined>();
  readonly #flows = new Map<string, Flow | undefined>();
  readonly #scripts = new Map<string, Script>();
  readonly #sizes = new Map<Flow, number>();
  /** The flows being read, each called by the one before. */
  readonly #callers: string[] = [];

  constructor(root: string, host: HostAccess, findings: Findings) {
    this.#root = root;
    this.#host = host;
    this.#findings = findings;
  }

  hasRead(path: string): boolean {
    return this.#outlines.has(path);
  }

  async outline(path: string): Promise<FlowFile | undefined> {
    if (this.#outlines.has(path)) return this.#outlines.get(path);
    const at = { file: this.#nameOf(path), line: 1 };
    const outline = await this.#attempt(at, async () => {
      if (this.#outlines.size >= MAX_FLOWS)
        throw bad(`there are over ${MAX_FLOWS} flows`, 'Split the workspace.');
      const documents = parseYaml(await readYamlText(path, this.#host), at.file, this.#findings);
      return documents && outlineOf(documents, at, parse(path).name, this.#findings);
    });
    this.#outlines.set(path, outline);
    return outline;
  }

  async flow(path: string): Promise<Flow | undefined> {
    if (this.#flows.has(path)) return this.#flows.get(path);
    const outline = await this.outline(path);
    this.#callers.push(path);
    const flow = outline && (await this.#read(outline, dirname(path)));
    this.#callers.pop();
    this.#flows.set(path, flow);
    return flow;
  }

  async #read(file: FlowFile, folder: string): Promise<Flow | undefined> {
    const findings = this.#findings;
    const { settings, ...header } = readHeader(file, findings);
    const scope: Scope = {
      folder,
      appId: header.appId,
      findings,
      flow: (name, at) => this.#attempt(at, () => this.#subflow(name, folder)),
      script: (name, at) => this.#attempt(at, () => this.#script(name, folder)),
      checkFile: (name, at) => findings.collect(at, () => this.#find(name, folder)),
    };
    for (const key of ['appId', 'env']) {
      const node = settings.node(key);
      if (node) await checkExpressions(node, findings, key === 'env');
    }
    const hook = async (key: string): Promise<Command[]> => {
      const node = settings.node(key);
      // Maestro also takes the list under a `commands` key.
      const inner = node?.kind === 'map' && node.entries.size === 1 && node.entries.get('commands');
      return node ? readCommands(inner ? inner.value : node, key, scope) : [];
    };
    const [onStart, onComplete] = [await hook('onFlowStart'), await hook('onFlowComplete')];
    const commands = file.body ? await readCommands(file.body, 'what follows ---', scope) : [];
    const { name, at, tags } = file;
    const flow = { name, at, tags, ...header, onStart, commands, onComplete };
    const size = this.#sizeOf([...onStart, ...commands, ...onComplete]);
    this.#sizes.set(flow, size);
    if (size <= MAX_COMMANDS) return flow;
    const cause = `the flow has over ${MAX_COMMANDS} commands, with those of its subflows`;
    return findings.refuse(at, cause, 'Split it, or use repeat.');
  }

  #sizeOf(commands: Command[] = []): number {
    const inner = ({ flow, commands }: Command): number =>
      flow ? (this.#sizes.get(flow) ?? 0) : this.#sizeOf(commands);
    return commands.reduce((sum, command) => sum + 1 + inner(command), 0);
  }

  async #subflow(name: string, folder: string): Promise<Flow | undefined> {
    const path = resolve(folder, name);
    await this.#find(name, folder);
    if (this.#callers.includes(path)) {
      const cycle = [...this.#callers.slice(this.#callers.indexOf(path)), path];
      const names = cycle.map((each) => this.#nameOf(each)).join(' → ');
      throw bad(
        `a flow calls itself: ${names}`,
        'Remove one of the calls. For a loop, use repeat.',
      );
    }
    if (this.#callers.length >= MAX_NESTED_FLOWS)
      throw bad(`subflows are nested over ${MAX_NESTED_FLOWS} deep`, 'Flatten them.');
    if (/\.js$/i.test(name)) throw bad(`${quote(name, 200)} is a script`, 'Use runScript.');
    return this.flow(path);
  }

  async #script(name: string, folder: string): Promise<Script> {
    const path = resolve(folder, name);
    const known = this.#scripts.get(path);
    if (known) return known;
    const source = await readable(await this.#find(name, folder));
    const script = { source, at: { file: this.#nameOf(path), line: 1 } };
    this.#scripts.set(path, script);
    const error = await checkSyntax(source);
    if (error) {
      const cause = `this is not valid JavaScript (${error.message})`;
      this.#findings.refuse({ ...script.at, line: error.line }, cause, 'Correct it.');
    }
    return script;
  }

  /** The real path of a file that a flow names. */
  async #find(name: string, folder: string): Promise<string> {
    const path = resolve(folder, name);
    const real = await this.#host.locate(path);
    const info = await stat(real).catch(() => undefined);
    if (info?.isFile()) return real;
    if (info) throw bad(`${quote(name, 200)} is not a file`, 'Name a file.');
    const beside = await this.#host
      .locate(dirname(path))
      .then((parent) => readdir(parent))
      .catch(() => []);
    const hint = name.includes('${')
      ? 'This path is read before the run, so it cannot hold ${…}. Choose a file with when.'
      : `${didYouMean(basename(path), beside)}A path starts from the folder of the flow that names it.`;
    throw bad(`there is no file ${quote(name, 200)}`, hint);
  }

  async #attempt<T>(at: SourceLocation, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.#findings.add(at, error);
      return undefined;
    }
  }

  #nameOf(path: string): string {
    return relative(this.#root, path).replaceAll(sep, '/');
  }
}
