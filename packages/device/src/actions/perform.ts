import type { ActionContext, Outcome, Plan } from './plan.ts';

/** What a `PerformCallback` did. `failure` means that it was sent but had no effect. */
export type PerformResult = Pick<Outcome, 'summary' | 'notes' | 'failure'>;

/** Changes the device in a way that `Driver` has no method for. */
export type PerformCallback = (display: number, signal: AbortSignal) => Promise<PerformResult>;

export async function planPerform(
  context: ActionContext,
  send: PerformCallback,
  display = 0,
): Promise<Plan> {
  const { perception, signal } = context;
  await perception.screens.display(display, signal);
  return { display, send: () => context.input(() => send(display, signal)) };
}
