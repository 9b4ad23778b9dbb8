import type { SourceLocation } from '../../project/types.ts';
import { checkSyntax, expressionsIn, hasBrokenExpression } from '../script/syntax.ts';
import type { Findings } from './findings.ts';
import type { Node } from './yaml.ts';

/** Checks every `${…}` in a node. The engine's message quotes the code, so a secret's is left out. */
export async function checkExpressions(
  node: Node,
  findings: Findings,
  maybeSecret: boolean,
): Promise<void> {
  if (node.kind === 'scalar') await checkText(node.text, node.at, findings, maybeSecret);
  if (node.kind === 'list')
    for (const item of node.items) await checkExpressions(item, findings, maybeSecret);
  if (node.kind !== 'map') return;
  for (const [key, { value }] of node.entries) {
    // Nested commands are checked as they are read.
    if (key === 'commands' && value.kind === 'list') continue;
    await checkExpressions(value, findings, maybeSecret || key === 'env' || key === 'arguments');
  }
}

async function checkText(
  text: string,
  at: SourceLocation,
  findings: Findings,
  maybeSecret: boolean,
): Promise<void> {
  if (hasBrokenExpression(text))
    findings.notice(at, 'a ${ that has no }, or holds a $, stays as text, as in Maestro');
  for (const source of expressionsIn(text)) {
    const error = await checkSyntax(source);
    if (!error) continue;
    const cause = `a \${…} is not valid JavaScript${maybeSecret ? '' : ` (${error.message})`}`;
    findings.refuse(at, cause, 'Correct it, or write \\${ for a text that holds ${.');
  }
}
