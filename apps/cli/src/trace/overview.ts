import type { StoredStep } from '@thumbwright/runtime';

/** A session in a few facts. Times are in ISO form. */
export interface Overview {
  started?: string;
  last?: string;
  clients: string[];
  devices: string[];
  apps: string[];
  /** Calls that the client made. A batch or a suite is one. */
  steps: number;
  /** Those of them that failed, or during which an app crashed or hung. */
  errors: number;
}

export const endOf = ({ time }: StoredStep): number => Date.parse(time);
export const startOf = (step: StoredStep): number => endOf(step) - step.durationMs;

export const crashOf = ({ events = [] }: StoredStep): (typeof events)[number] | undefined =>
  events.find(({ kind }) => kind === 'crash' || kind === 'anr');

/** A call with the calls that it made. `step` is absent for one that has not ended. */
export interface CallTree {
  tool: string;
  step?: StoredStep;
  children: CallTree[];
}

/**
 * A call is written when it ends, and so after its steps. They name it by `parent`, or in older
 * traces by its tool alone.
 */
export function nest(steps: readonly StoredStep[]): CallTree[] {
  const roots: { at: number; tree: CallTree }[] = [];
  const waiting = new Map<string, { at: number; tree: CallTree }>();
  for (const step of steps) {
    const key = step.call ?? step.tool;
    const tree = { tool: step.tool, step, children: waiting.get(key)?.tree.children ?? [] };
    // In an older trace, the repair of a tap is a tap `within` a tap.
    const isSibling = step.call === undefined && step.within === step.tool;
    if (isSibling) tree.children = [];
    else waiting.delete(key);
    if (step.within === undefined) {
      roots.push({ at: endOf(step), tree });
      continue;
    }
    const parentKey = step.parent ?? step.within;
    const parent = waiting.get(parentKey) ?? {
      at: endOf(step),
      tree: { tool: step.within, children: [] },
    };
    parent.tree.children.push(tree);
    waiting.set(parentKey, parent);
  }
  return [...roots, ...waiting.values()].sort((a, b) => a.at - b.at).map(({ tree }) => tree);
}

const hasCrash = ({ step, children }: CallTree): boolean =>
  (step !== undefined && crashOf(step) !== undefined) || children.some(hasCrash);

const distinct = (values: (string | undefined)[]): string[] =>
  [...new Set(values)].filter((value) => value !== undefined);

/** A local caller is "process 123 in shop", where only the project's folder tells a reader anything. */
function clientOf({ client, caller, operator }: StoredStep): string | undefined {
  if (operator) return `${caller ?? 'a person'} at the console`;
  const [, project] = /^process \d+ in (.*)$/.exec(caller ?? '') ?? [];
  if (project !== undefined) return `${client ?? 'a process'} in ${project || '/'}`;
  // A rig's name for a session has the client in it.
  return caller ?? client;
}

export function overviewOf(steps: readonly StoredStep[]): Overview {
  const calls = nest(steps);
  const iso = (ms: number): string | undefined =>
    Number.isFinite(ms) ? new Date(ms).toISOString() : undefined;
  return {
    started: iso(steps.reduce((first, step) => Math.min(first, startOf(step)), Infinity)),
    last: iso(steps.reduce((last, step) => Math.max(last, endOf(step)), -Infinity)),
    clients: distinct(steps.map(clientOf)),
    devices: distinct(steps.map(({ device }) => device)),
    apps: distinct(steps.flatMap(({ app, front }) => [app, front])),
    steps: calls.length,
    errors: calls.filter((call) => call.step?.error !== undefined || hasCrash(call)).length,
  };
}
