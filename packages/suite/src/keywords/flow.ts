import { counted, didYouMean, parseJson, quote } from '@thumbwright/core';
import { invoke, parseAssertion, select, urlOf } from '../flow/api.ts';
import { parseQuery, queryData, readData, readSource } from '../flow/data.ts';
import { inputFormat, readDate, readDays, writeDate } from '../flow/dates.ts';
import { interpolate, parseExpression, variablesIn } from '../flow/expression.ts';
import { isTrue, toText } from '../flow/values.ts';
import { bad } from '../problems.ts';
import { foldName, lookUp, textOf } from '../project/text.ts';
import type { Api, Project } from '../project/types.ts';
import type { Arguments } from '../step/arguments.ts';
import { plainOf, variableIn } from '../step/cells.ts';
import { readValue } from '../step/params.ts';
import type { Variables } from '../step/variables.ts';
import type { Keyword } from './keyword.ts';

const MAX_ROUNDS = 10_000;
/** A value from a file, the environment or an API is a secret under such a name, even without `@:`. */
const SECRET_NAME =
  /pass(word|wd|code|phrase)|secret|token|api_?key|credential|(^|[\W_])(pass|pwd|pin|otp|key|auth)($|[\W_])/i;

function pairs(cells: string[]): [string, string][] {
  return cells.flatMap((cell, at): [string, string][] => {
    const next = cells[at + 1];
    return at % 2 === 0 && next !== undefined ? [[cell, next]] : [];
  });
}

/** Each variable of a loop, with the cell that holds its list. None for a loop that counts. */
function loopLists(args: Arguments): [string, string][] {
  const cells = args.cells('rounds');
  if (cells.length > 1 && cells.length % 2 === 1) {
    throw bad('a variable of the loop has no list', 'Give a count, or pairs of variable and list.');
  }
  return pairs(cells).map(([name, list]) => [variableIn(name) ?? name, list]);
}

/** `user,ann,bob,cy` reads as two variables of one item each, and would run for Ann alone. */
function refuseSplitList(lists: [string, string][], project: Project): void {
  const areSingle = lists.every(([, list]) => !/\||^\[|^\$\{/.test(list));
  if (!areSingle || lists.slice(1).every(([name]) => usesVariable(project, name))) return;
  const cause = 'no step uses a variable of the loop, so it could be an item of the list before it';
  throw bad(cause, 'Write a list in one cell, as a|b|c.');
}

function usesVariable({ modules, apis }: Project, name: string): boolean {
  const cells = [...modules.values()].flatMap(({ steps }) => steps.flatMap((step) => step.params));
  const strings = [...apis.values()].flatMap((api) => textOf(api).split('"'));
  return [...cells, ...strings].flatMap(variablesIn).map(foldName).includes(foldName(name));
}

function countOf(args: Arguments): number {
  const count = Number(readValue('count', args.text('rounds')));
  if (count <= MAX_ROUNDS) return count;
  throw bad(`the loop has ${count} rounds`, `Give at most ${MAX_ROUNDS}.`);
}

function itemsOf(cell: string, variables: Variables): string[] {
  const name = variableIn(cell);
  const values = name === undefined ? [plainOf(cell)] : variables.list(name);
  const [only = ''] = values;
  if (values.length > 1) return values;
  if (only.trim() === '') return [];
  const json = only.startsWith('[') ? (parseJson(only) ?? parseJson(only.replaceAll("'", '"'))) : 0;
  const items = Array.isArray(json) ? json.map(textOf) : only.split('|').map((item) => item.trim());
  if (json === undefined) throw bad(`${quote(only, 80)} is not a list`, 'Write ["a","b"] or a|b.');
  if (variables.isSecret(cell)) for (const item of items) variables.secrets.add(item);
  return items;
}

function branchesOf(args: Arguments): { tests: [string, string][]; otherwise?: string } {
  const cells = args.cells('branches');
  if (cells.length < 2)
    throw bad('the condition has no module to run', 'Give a test, then a module.');
  return { tests: pairs(cells), otherwise: cells.length % 2 === 1 ? cells.at(-1) : undefined };
}

function readTest(cell: string, project: Project): { text: string; isModule: boolean } {
  const text = cell.replace(/^!\s*/, '');
  // Plain words can only have been meant as a module, known or not.
  const plain = /^\p{L}[\p{L}\p{N} _-]*$/u.test(text) && !/^(not +)?(true|false)$/i.test(text);
  return { text, isModule: plain || Boolean(lookUp(project.modules, text)) };
}

function apiOf(args: Arguments, { apis }: Project): Api {
  const name = args.text('api');
  const api = lookUp(apis, name);
  if (api) return api;
  const hint = `${didYouMean(name, [...apis.keys()])}Name it as collection.api.`;
  throw bad(`there is no API ${quote(name, 80)}`, hint);
}

const KEYWORDS: Keyword[] = [
  {
    name: 'Execute Module',
    signature: 'module',
    description: "Run a module. A step may also be just a module's name.",
    check: (args, checker) => checker.checkModule(args.cell('module')),
    run: (args, step) => step.runModule(args.text('module')),
  },
  {
    name: 'Run Loop',
    signature: 'module rounds...',
    description:
      'Run a module a number of times, or for pairs of a variable and a list (a|b or JSON).',
    async check(args, checker) {
      const lists = loopLists(args);
      if (lists.length === 0 && args.isFixed('rounds')) countOf(args);
      checker.uses(...(lists.length > 0 ? lists.map(([, list]) => list) : args.cells('rounds')));
      for (const [name, list] of lists) {
        const items = variableIn(list) === undefined ? list.split(/\s*(?:\||[[\],"']+)\s*/) : [];
        checker.sets(name);
        checker.mayHold(name, items);
      }
      await checker.checkModule(args.cell('module'));
      refuseSplitList(lists, checker.project);
    },
    async run(args, step) {
      const { variables } = step.runner;
      const lists = loopLists(args).map(([name, cell]) => ({
        name,
        items: itemsOf(cell, variables),
      }));
      const lengths = lists.map(({ items }) => items.length);
      const rounds = lengths[0] ?? countOf(args);
      if (new Set(lengths).size > 1) {
        const cause = `the lists have ${lengths.join(' and ')} items, so some would be left out`;
        throw bad(cause, 'Give lists of one length.');
      }
      if (rounds === 0) throw bad('the list is empty, so nothing would run', 'Check its source.');
      for (let round = 0; round < rounds; round++) {
        for (const { name, items } of lists) variables.set(name, items[round] ?? '');
        await step.runModule(args.text('module'));
      }
      step.setOutput(`${rounds} rounds`);
    },
  },
  {
    name: 'Condition',
    signature: 'branches...',
    description:
      'Pairs of a test and a module, then perhaps a module for otherwise. A test is an expression, or a module that must pass; ! negates it.',
    async check(args, checker) {
      const { tests, otherwise } = branchesOf(args);
      for (const [test, module] of tests) {
        const { text, isModule } = readTest(test, checker.project);
        if (isModule) await checker.checkModule(text);
        else checker.checkExpression(text);
        await checker.checkModule(module);
      }
      if (otherwise !== undefined) await checker.checkModule(otherwise);
    },
    async run(args, step) {
      const { variables } = step.runner;
      const { tests, otherwise } = branchesOf(args);
      let chosen = otherwise;
      for (const [test, module] of tests) {
        const { text, isModule } = readTest(test, step.project);
        const holds = isModule
          ? await step.tryModule(text)
          : isTrue(parseExpression(text)(variables));
        const negated = test.startsWith('!');
        if (holds === negated) continue;
        chosen = module;
        break;
      }
      step.setOutput(chosen === undefined ? 'no test held' : `chose ${chosen}`);
      if (chosen !== undefined) await step.runModule(interpolate(chosen, variables));
    },
  },
  {
    name: 'Evaluate',
    signature: 'variable expression',
    description: "Store the value of an expression in Python's syntax.",
    check(args, checker) {
      const [, , text] = /^(['"])([^'"]*)\1$/.exec(args.cell('expression')) ?? [];
      if (text !== undefined) checker.mayHold(args.output() ?? '', [text]);
      checker.checkExpression(args.cell('expression'));
    },
    run(args, step) {
      const { variables } = step.runner;
      const text = args.cell('expression');
      const value = toText(parseExpression(text)(variables));
      // Whether a secret equals something is no secret, and masking True would hide too much.
      if (variables.isSecret(text) && !/^(True|False)$/.test(value)) step.secrets.add(value);
      step.setOutput(value, args);
    },
  },
  {
    name: 'Date Evaluate',
    signature: 'variable date change format? * input_format?',
    description:
      'Store a date, moved by +2 days or -1 day, in a strftime format (%d %B). A date such as 01/02/2026 needs input_format.',
    check(args) {
      if (args.isFixed('date', 'input_format'))
        readDate(args.text('date'), args.optional('input_format'));
      else if (args.has('input_format') && args.isFixed('input_format'))
        inputFormat(args.text('input_format'));
      if (args.isFixed('change')) readDays(args.text('change'));
      if (args.isFixed('format')) writeDate(new Date(), 0, args.optional('format') ?? '%d');
    },
    run(args, step) {
      const date = readDate(args.text('date'), args.optional('input_format'));
      const format = args.optional('format') ?? '%d %B';
      step.setOutput(writeDate(date, readDays(args.text('change')), format), args);
    },
  },
  {
    name: 'Read Data',
    signature: 'variable source query?',
    description: "Store cells of a CSV or JSON file, or of ENV:NAME: role == 'admin';select=email.",
    async check(args, checker) {
      const query = args.has('query') ? args.cell('query') : '';
      checker.uses(query);
      const select = variableIn(query) === undefined ? parseQuery(query).select : undefined;
      if (!args.isFixed('source')) return;
      const text = await readSource(args.text('source'), checker.project.root, checker.host);
      // The selected columns tell which line is the header.
      if (select && variablesIn(select.join()).length === 0)
        readData(args.text('source'), text, query, select);
    },
    async run(args, step) {
      const [name, source] = [args.output() ?? '', args.text('source')];
      const query = args.optional('query') ?? '';
      const text = await readSource(source, step.project.root, step.host);
      const values = queryData(source, text, query, step.runner.variables);
      const from = source.startsWith('ENV:') ? source : /select\s*=[^;]*/i.exec(query)?.[0];
      step.runner.variables.setList(name, values, SECRET_NAME.test(`${name} ${from ?? ''}`));
      step.setOutput(counted(values.length, 'value'));
    },
  },
  {
    name: 'Invoke Api',
    signature: 'api',
    description: 'Call collection.api, check its answer and store what it extracts.',
    check(args, checker) {
      if (!args.isFixed('api')) return checker.setsUnknown();
      const api = apiOf(args, checker.project);
      const { baseUrl, endpoint, headers, body, extract, assertions } = api;
      checker.uses(baseUrl, endpoint, textOf(headers), textOf(body));
      checker.uses(...assertions.map(({ condition }) => condition));
      for (const name of Object.keys(extract)) checker.sets(name);
      for (const { condition } of assertions) parseAssertion(condition);
      for (const path of [...Object.values(extract), ...assertions.map((a) => a.path)])
        select({}, path);
      const fixed = variablesIn(baseUrl).length === 0 && !endpoint.startsWith('${');
      if (fixed) urlOf(api, { variable: () => '0' }, checker.host);
    },
    async run(args, step) {
      const { variables } = step.runner;
      const api = apiOf(args, step.project);
      const { summary, extracted } = await invoke(api, variables, step.host, step.signal);
      for (const [name, value] of extracted)
        variables.setList(name, [value], SECRET_NAME.test(name));
      step.setOutput(summary);
    },
  },
];

export const FLOW = KEYWORDS.map((keyword) => ({ ...keyword, offDevice: true }));
