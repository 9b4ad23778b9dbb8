import { quote } from '@thumbwright/core';
import { didYouMean } from '@thumbwright/settings';
import { findKeyword, KEYWORDS } from '../keywords/index.ts';
import type { Keyword } from '../keywords/keyword.ts';
import { bad } from '../problems.ts';
import { lookUp } from '../project/text.ts';
import type { Module, Project, Step } from '../project/types.ts';

export function moduleOf({ modules }: Project, name: string): Module {
  const module = lookUp(modules, name);
  if (module) return module;
  const hint = findKeyword(name)
    ? 'That is a keyword: put it in a module, and name the module here.'
    : `${didYouMean(name, [...modules.keys()])}Define it among the modules.`;
  throw bad(`there is no module ${quote(name, 80)}`, hint);
}

/** A step that is no keyword may name a module, which is short for Execute Module. */
export function keywordOf(project: Project, step: Step): { keyword: Keyword; cells: string[] } {
  const keyword = findKeyword(step.keyword);
  if (keyword) return { keyword, cells: step.params };
  if (lookUp(project.modules, step.keyword)) {
    if (step.params.length === 0) {
      return keywordOf(project, { keyword: 'Execute Module', params: [step.keyword] });
    }
    throw bad(
      `the module ${quote(step.keyword, 80)} is given cells`,
      'Set variables for it first.',
    );
  }
  const known = [...KEYWORDS.map(({ name }) => name), ...project.modules.keys()];
  // In YAML a misspelt keyword runs on into its cells, which may hold a secret.
  const words = step.keyword.replace(/\s*@:.*/s, '').split(' ');
  const starts = words.map((_, cut) => words.slice(0, words.length - cut).join(' '));
  const slip = starts.map((start) => didYouMean(start, known)).find(Boolean) ?? '';
  const hint = `${slip}thumbwright run --keywords lists them.`;
  throw bad(`there is no keyword or module ${quote(words.join(' '), 80)}`, hint);
}
