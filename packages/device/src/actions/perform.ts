import type { Hands, Outcome, Plan } from './plan.ts';

/** What a `Send` did. With `failure`, it went out but did not have its effect. */
export type Performed = Pick<Outcome, 'summary' | 'notes' | 'failure'>;

/** Changes the device in some way that the driver does not know of. */
export type Send = (display: number, signal: AbortSignal) => Promise<Performed>;

export async function planPerform(hands: Hands, send: Send, display = 0): Promise<Plan> {
  const { perception, signal } = hands;
  await perception.screens.display(display, signal);
  return { display, send: () => hands.input(() => send(display, signal)) };
}
