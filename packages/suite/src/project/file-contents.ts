// What one file adds to a project, and the checks that need every file to have been read.
import { basename } from 'node:path';
import { quote } from '@thumbwright/core';
import { findKeyword } from '../keywords/index.ts';
import { bad, type Problems } from '../problems.ts';
import { splitStep } from './step-line.ts';
import { foldName, lookUp } from './text.ts';
import type { ErrorDefinition, Project, SourceLocation, Step } from './types.ts';

export interface Definition<T> {
  at: SourceLocation;
  items: T[];
}

/** Rows or a section that were not read, which is right for a title and wrong for a test. */
export interface UnreadSection {
  at: SourceLocation;
  error: Error;
  /** The texts that stand where steps would. If most of them are steps, `error` is reported. */
  texts: string[];
  /** `error` is reported whatever the texts are, unless a step reads the file as data. */
  suspect?: boolean;
}

export interface FileContents {
  cases: Map<string, Definition<Step>>;
  modules: Map<string, Definition<Step>>;
  elements: Map<string, Definition<string>>;
  errors: ErrorDefinition[];
  unread: UnreadSection[];
  notices: string[];
}

export function emptyContents(): FileContents {
  const [cases, modules, elements] = [new Map(), new Map(), new Map()];
  return { cases, modules, elements, errors: [], unread: [], notices: [] };
}

export function append<T>(
  definitions: Map<string, Definition<T>>,
  name: string,
  at: SourceLocation,
  items: T[],
): void {
  const definition = definitions.get(name) ?? { at, items: [] };
  definition.items.push(...items);
  definitions.set(name, definition);
}

export function duplicateName(kind: string, name: string, first: SourceLocation): Error {
  const cause = `the ${kind} ${quote(name, 60)} is also defined at ${first.file}:${first.line}`;
  return bad(cause, 'Rename or remove one.');
}

/** Adds the files' contents to the project. A name that could mean two things is a problem. */
export function mergeContents(project: Project, files: FileContents[], problems: Problems): void {
  const seen = new Map<string, { at: SourceLocation; meaning: string }>();
  const claim = (kind: string, name: string, at: SourceLocation, content: unknown): void => {
    // References ignore letter case, so names that differ only in case conflict too.
    const key = `${kind} ${foldName(name)}`;
    const meaning = JSON.stringify(content);
    const first = seen.get(key);
    if (!first) return void seen.set(key, { at, meaning });
    const harmless =
      kind !== 'case' &&
      (first.meaning === meaning || (kind === 'element' && first.at.file === at.file));
    if (!harmless) problems.add(at, duplicateName(kind, name, first.at));
  };
  for (const contents of files) {
    for (const [name, { at, items: steps }] of contents.cases) {
      claim('case', name, at, steps);
      project.cases.push({ name, steps });
    }
    for (const [name, { at, items: steps }] of contents.modules) {
      claim('module', name, at, steps.map(cellsOf));
      project.modules.set(name, { name, steps });
    }
    for (const [name, { at, items }] of contents.elements) {
      claim('element', name, at, items);
      project.elements.set(name, items);
    }
    project.errors.push(...contents.errors);
    project.notices.push(...contents.notices);
  }
  for (const unread of files.flatMap((contents) => contents.unread)) {
    if (holdsTests(unread, project)) problems.add(unread.at, unread.error);
  }
}

const cellsOf = ({ keyword, params }: Step): string[] => [keyword, ...params];

function holdsTests({ at, texts, suspect }: UnreadSection, project: Project): boolean {
  const isStep = (text: string): boolean =>
    Boolean(lookUp(project.modules, text) ?? findKeyword(splitStep(text).keyword));
  if (!suspect && texts.filter(isStep).length * 2 <= texts.length) return false;
  return !cellsIn(project).some((cell) => cell.endsWith(basename(at.file)));
}

/** The cells of every module's steps, and the value of every element. */
export function cellsIn({ modules, elements }: Project): string[] {
  const steps = [...modules.values()].flatMap((module) => module.steps);
  return [...steps.flatMap(({ params }) => params), ...[...elements.values()].flat()];
}
