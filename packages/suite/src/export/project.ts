import { badArgument, quote } from '@thumbwright/core';
import { convertTrace, weaknessesOf } from './convert.ts';
import { table } from './csv.ts';
import { ElementTable } from './elements.ts';
import { toModules } from './modules.ts';
import { UniqueNames } from './names.ts';
import { RESET_CONDITIONS, RowWriter } from './rows.ts';
import type { TraceStep } from './trace-step.ts';

export interface ExportedSuite {
  /** By path within the project. */
  files: Map<string, string>;
  /** The path in the project for each template, by the name that it had in the session. */
  templates: Map<string, string>;
  /** The variables of the environment that a run needs. */
  variables: string[];
  counts: { cases: number; modules: number; steps: number; assertions: number };
  /** Each other call or assertion that is not in the suite, and why. */
  leftOut: string[];
  /** What may keep the suite from replaying. */
  warnings: string[];
  /** For a flow: the commands and keys in it that Maestro lacks. */
  additions?: string[];
}

/**
 * Turns a trace into the files of a project, with a case for each device. It writes nothing.
 * `passedOver` is what the caller has left out already.
 */
export function exportTrace(
  trace: readonly TraceStep[],
  name: string,
  passedOver: string[] = [],
): ExportedSuite {
  checkName(name);
  const elements = new ElementTable();
  const { byDevice, leftOut, warnings } = convertTrace(
    trace,
    passedOver,
    (step) => new RowWriter(step, elements),
  );
  const [caseNames, moduleNames] = [new UniqueNames(' '), new UniqueNames(' ')];
  const cases = [...byDevice.values()].map((rows) => {
    const title = caseNames.take(name);
    warnings.push(...weaknessesOf(title, rows));
    const configures = rows.some(({ cells }) => cells[1] === 'configure_device');
    return {
      title,
      modules: toModules(configures ? [RESET_CONDITIONS, ...rows] : rows, moduleNames),
    };
  });
  const modules = cases.flatMap((each) => each.modules);
  const rows = modules.flatMap((module) => module.rows);
  const caseRows = cases.flatMap((each) => each.modules.map((module) => [each.title, module.name]));
  const moduleRows = modules.flatMap((each) => each.rows.map(({ cells }) => [each.name, ...cells]));
  const files = new Map([
    ['test_cases/test_cases.csv', table(['test_case', 'test_step'], caseRows)],
    [
      'modules/modules.csv',
      table(['module_name', 'module_step'], moduleRows, (at) => `param_${at}`),
    ],
    [
      'test_data/elements.csv',
      table(['Element_Name', 'Element_ID'], elements.rows, (at) => `Element_ID_${at + 1}`),
    ],
  ]);
  const assertions = rows.filter(({ kind }) => kind === 'check').length;
  return {
    files,
    templates: new Map(
      [...elements.templates].map(([source, file]) => [source, `input_templates/${file}`]),
    ),
    variables: elements.variables,
    counts: { cases: cases.length, modules: modules.length, steps: rows.length, assertions },
    leftOut,
    warnings,
  };
}

function checkName(name: string): void {
  const refuse = (fault: string, hint: string): never => {
    throw badArgument(`the name ${quote(name, 80)} ${fault}`, hint);
  };
  if (!/^[\p{L}\p{N}][^\p{Cc}\\]*$/u.test(name))
    refuse('is not a plain line of text', 'Start it with a letter or a digit.');
  if (/setup|teardown/i.test(name))
    refuse('would make the case a hook', 'Leave "setup" and "teardown" out of it.');
}
