// The modules that no case of a run reaches. Their mistakes stop nothing, unless a row has strayed
// into one from the module that it was written for.
import { asError, didYouMean, quote } from '@thumbwright/core';
import { findKeyword } from '../keywords/index.ts';
import { bad, withLocation, type Problems } from '../problems.ts';
import { CSV } from '../project/csv.ts';
import { cellsIn } from '../project/file-contents.ts';
import { foldName } from '../project/text.ts';
import type { Module, Project, SourceLocation } from '../project/types.ts';
import { keywordOf } from './names.ts';

/** Gives the notices, and adds what is sure to be a lost step to `problems`. */
export function checkUnreached(
  project: Project,
  reached: ReadonlySet<Module>,
  problems: Problems,
): string[] {
  const notices: string[] = [];
  const named = namesIn(project);
  for (const module of project.modules.values()) {
    if (reached.has(module)) continue;
    // Only in a table does each step have to name its module.
    const inTable = CSV.test(module.steps[0]?.at?.file ?? '');
    const isOrphan = inTable && !named.has(foldName(module.name));
    for (const step of module.steps) {
      try {
        keywordOf(project, step);
      } catch (thrown) {
        const { message, hint } = asError(thrown);
        if (isOrphan && findKeyword(module.name))
          problems.add(
            step.at,
            bad('the row starts with a keyword', "Put its module's name first."),
          );
        else
          notices.push(withLocation(step.at, `${message} (this run does not reach it). ${hint}`));
      }
    }
    const [only, ...more] = module.steps;
    if (!isOrphan || !only?.at || more.length > 0 || module.name.startsWith('#')) continue;
    const [above, below] = [-1, 1].map((by) => ownerOf(reached, only.at as SourceLocation, by));
    const suggestion = didYouMean(module.name, [above ?? [], below ?? []].flat());
    if (!suggestion) continue;
    const cause = `no case runs the module ${quote(module.name, 80)}`;
    const hint = `${suggestion}Start the row with # to leave it out.`;
    // At either end of a module, it may as well be a spare one, such as "Wifi off" after "Wifi on".
    if (above === below) problems.add(only.at, bad(cause, hint));
    else notices.push(withLocation(only.at, `${cause}. ${hint}`));
  }
  return notices;
}

/** Every cell that could name a module. */
function namesIn(project: Project): Set<string> {
  const steps = [...project.cases, ...project.modules.values()].flatMap((each) => each.steps);
  const texts = [...steps.map(({ keyword }) => keyword), ...cellsIn(project)];
  return new Set(texts.map((text) => foldName(text.replace(/^!\s*|^module=/, ''))));
}

/** The name of the module that has a step `by` lines further down. */
function ownerOf(
  modules: Iterable<Module>,
  { file, line }: SourceLocation,
  by: number,
): string | undefined {
  return [...modules].find(({ steps }) =>
    steps.some(({ at }) => at?.file === file && at.line === line + by),
  )?.name;
}
