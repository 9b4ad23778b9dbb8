// Resolves the name in a step to a keyword or a module.
import { didYouMean, quote } from '@thumbwright/core';
import { findKeyword, KEYWORDS } from '../keywords/index.ts';
import type { Keyword } from '../keywords/keyword.ts';
import { bad } from '../problems.ts';
import { splitStep, withoutTyped } from '../project/step-line.ts';
import { foldName, lookUp } from '../project/text.ts';
import type { Module, Project, Step } from '../project/types.ts';
import type { Cells } from '../step/binding.ts';

export function moduleOf({ modules }: Project, name: string): Module {
  const module = lookUp(modules, name);
  if (module) return module;
  const suggestion = didYouMean(name, [...modules.keys()]);
  const hint = findKeyword(suggestion ? name : splitStep(name).keyword)
    ? 'That is a keyword: put it in a module, and name the module here.'
    : `${suggestion}Define it among the modules.`;
  throw bad(`there is no module ${quote(withoutTyped(name), 80)}`, hint);
}

/** A step that is no keyword may name a module, which is short for Execute Module. */
export function keywordOf(project: Project, step: Step): { keyword: Keyword; cells: Cells } {
  const keyword = findKeyword(step.keyword);
  if (keyword) {
    refuseHiddenModule(project, step);
    return { keyword, cells: step };
  }
  if (lookUp(project.modules, step.keyword)) {
    if (step.params.length === 0) {
      const call = findKeyword('Execute Module') as Keyword;
      return { keyword: call, cells: { params: [step.keyword] } };
    }
    throw bad(
      `the module ${quote(step.keyword, 80)} is given cells`,
      'Set variables for it first.',
    );
  }
  const known = [...KEYWORDS.map(({ name }) => name), ...project.modules.keys()];
  // On one line a misspelt keyword runs on into its cells, which may hold a password.
  const words = step.keyword.replace(/\s*@:.*/s, '').split(' ');
  const starts = words.map((_, cut) => words.slice(0, words.length - cut).join(' '));
  const near = starts.find((start) => didYouMean(start, known));
  const isWholeCell = !step.line && step.params.length > 0;
  const shown = isWholeCell ? words.join(' ') : (near ?? words[0] ?? '');
  const hint = `${near ? didYouMean(near, known) : ''}thumbwright run --keywords lists them.`;
  const name = quote(shown === step.keyword ? shown : `${shown} …`, 80);
  throw bad(`there is no keyword or module ${name}`, hint);
}

/** With a module "Tap Login", that step would run the keyword Tap and leave the module's checks out. */
function refuseHiddenModule({ modules }: Project, step: Step): void {
  if (!step.line && step.params.length > 0) return;
  const wordsOf = ({ keyword, params }: Step): string => foldName([keyword, ...params].join(' '));
  const module = lookUp(modules, wordsOf(step));
  if (!module || module.steps.includes(step)) return;
  if (module.steps.length === 1 && module.steps.map(wordsOf).includes(wordsOf(step))) return;
  const cause = `${quote(module.name, 80)} is both a module and a step with a keyword`;
  throw bad(cause, 'Rename the module, or run it with Execute Module.');
}
