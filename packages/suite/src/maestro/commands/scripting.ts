import { dirname, resolve } from 'node:path';
import { quote, ThumbwrightError, unsupported } from '@thumbwright/core';
import * as z from 'zod';
import { text, variables } from '../fields.ts';
import { condition, holds, isTrue } from '../run/condition.ts';
import { expressionsIn, hasBrokenExpression } from '../script/syntax.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

const BROKEN = 'a ${ with no } before the next $ is plain text, as in Maestro; write \\x24 for $';

/** Maestro takes such a text as it stands, and says nothing. */
function warnIfNotEvaluated(source: string, effect: string, step: FlowStep): void {
  if (hasBrokenExpression(source)) step.warn(`${effect}: ${BROKEN}`);
  else if (expressionsIn(source).length === 0) step.warn(`${effect}: it has no \${…}`);
}

const evalScript = defineCommand({
  name: 'evalScript',
  args: z.strictObject({ script: text }),
  shorthand: 'script',
  unevaluated: ['script'],
  offDevice: true,
  async run({ script }, step) {
    warnIfNotEvaluated(script, 'the script was not run', step);
    await step.scripts.execute(script);
  },
});

const runScript = defineCommand({
  name: 'runScript',
  args: z.strictObject({ file: text, env: variables.default({}), when: condition.optional() }),
  shorthand: 'file',
  unevaluated: ['file', 'when'],
  offDevice: true,
  async run({ file, env, when }, step) {
    const { script, folder } = step.command;
    if (!(await holds(when, step))) return;
    if (!script)
      throw unsupported(`${file} is for another platform`, 'Run this flow on an Android device.');
    await step.scripts.run(script, env, dirname(resolve(folder, file)));
  },
});

/** The check that a variable is set, with which an exported flow begins. */
const IS_SET = /^\$\{ *typeof (\w+) *!==? *(['"])undefined\2 *\}$/;

const assertTrue = defineCommand({
  name: 'assertTrue',
  args: z.strictObject({ condition: text }),
  shorthand: 'condition',
  unevaluated: ['condition'],
  offDevice: true,
  async run({ condition: source }, step) {
    const value = await step.scripts.interpolate(source);
    if (!isTrue(value)) {
      const cause = `${quote(source, 200)} is not true: it gave ${quote(value, 40)}`;
      const [, unset] = IS_SET.exec(source) ?? [];
      const hint = unset
        ? `Set it with -e ${unset}=…, or in run_suite's env.`
        : 'See its values with console.log.';
      throw new ThumbwrightError('EXPECT_FAILED', cause, hint);
    }
    if (value === 'NaN') step.warn('it gave NaN, which counts as true, as in Maestro');
    if (source !== 'true') warnIfNotEvaluated(source, 'this check cannot fail', step);
  },
});

export const SCRIPTING: CommandType[] = [evalScript, runScript, assertTrue];
