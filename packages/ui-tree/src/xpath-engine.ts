// Runs the `xpath` package, within a time limit.
import { createRequire } from 'node:module';
import { messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import type { Node } from '@xmldom/xmldom';
import { isTimeout, runWithin, TIME_LIMIT_MS } from './time-limit.ts';

// Typed here because the package's own types would bring the browser's globals with them.
interface XPath {
  select(expression: string, context: Node): Node[] | string | number | boolean;
  PathExpr: { applySteps: (steps: unknown[], context: unknown, nodes: Node[]) => Node[] };
}

/** The time that earlier evaluations for the same target took. */
export interface TimeBudget {
  spentMs: number;
}

const SYNTAX_HINT = `Write XPath 1.0 that selects nodes, such as //node[@text="OK"].`;
const COST_HINT = 'Keep // and long axes out of its predicates, or use a label or an #id.';

let engine: ReturnType<typeof startEngine> | undefined;

export function selectNodes(expression: string, context: Node, budget: TimeBudget): Node[] {
  const refusal = (fault: string, hint: string): ThumbwrightError =>
    new ThumbwrightError('BAD_TARGET', `the XPath ${quote(expression, 80)} ${fault}`, hint);
  engine ??= startEngine();
  const start = performance.now();
  let result: unknown;
  try {
    result = engine(expression, context, Math.ceil(TIME_LIMIT_MS - budget.spentMs));
    budget.spentMs += performance.now() - start;
  } catch (error) {
    if (!isTimeout(error)) {
      throw refusal(`is not valid: ${quote(messageOf(error), 80)}`, SYNTAX_HINT);
    }
    budget.spentMs = TIME_LIMIT_MS;
  }
  if (budget.spentMs >= TIME_LIMIT_MS) {
    // A busy machine may have been to blame, so a later call has the whole time again.
    budget.spentMs = 0;
    throw refusal(`needs more than the limit of ${TIME_LIMIT_MS / 1000} s here`, COST_HINT);
  }
  if (!Array.isArray(result)) throw refusal('gives a value, not nodes', SYNTAX_HINT);
  return result as Node[];
}

function startEngine(): (expression: string, context: Node, timeout: number) => unknown {
  const xpath = createRequire(import.meta.url)('xpath') as XPath;
  dropDuplicatesAtEachStep(xpath);
  return (expression, context, timeout) =>
    runWithin(timeout, () => xpath.select(expression, context));
}

/**
 * The package keeps duplicates to the end of a path, so `//a/..//b` searches a list once for each
 * of its rows, and a longer path can fill the memory. The results are the same without them.
 */
function dropDuplicatesAtEachStep({ PathExpr }: XPath): void {
  const { applySteps } = PathExpr;
  PathExpr.applySteps = (steps, context, start) =>
    steps.reduce<Node[]>((nodes, step) => {
      const reached = new Set<Node>();
      for (const node of nodes) {
        for (const next of applySteps([step], context, [node])) reached.add(next);
      }
      return [...reached];
    }, start);
}
