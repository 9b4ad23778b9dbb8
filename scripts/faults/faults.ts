// What goes wrong during a call, and when.
import type { SeededRandom } from '../seeded-random.ts';
import type { Fixture } from './fixture.ts';

export const FAULTS = ['restart', 'drop', 'agent', 'rotate', 'truncate', 'cancel'] as const;

export interface Fault {
  name: (typeof FAULTS)[number];
  /** Before the call, as its nth request reaches the device, or as its first input does. */
  at: 'start' | 'input' | number;
  /** The delay. Without one, the request meets the fault. With one, the fault comes while it is carried out. */
  delayMs?: number;
  /** Picks among the forms that this trouble takes. */
  form: number;
}

export const isInput = (request: string): boolean =>
  /^(input |am start|agent (touch|gesture|key|text|erase))/.test(request);

export function nextFault(
  random: SeededRandom,
  among: readonly Fault['name'][],
  backend: string,
): Fault | undefined {
  const names = among.filter((name) => name !== 'agent' || backend === 'agent');
  if (names.length === 0) return undefined;
  // An agent call takes two or three requests, and one on plain adb a dozen.
  const nth = 1 + random.below(backend === 'agent' ? 3 : random.pick([3, 12]));
  return {
    name: random.pick(names),
    at: random.pick(['start', 'input', 'input', nth, nth] as const),
    delayMs: random.pick([undefined, random.below(40)]),
    form: random.below(6),
  };
}

/** `request` is the one that has just arrived, if any. */
export async function inject(
  { phone, adb }: Fixture,
  { name, form }: Fault,
  request: string | undefined,
  cancel: () => void,
): Promise<void> {
  const { faults } = phone;
  if (name === 'restart') await adb.stop();
  else if (name === 'drop') faults.state = 'offline';
  else if (name === 'agent') phone.killAgent();
  else if (name === 'cancel') cancel();
  else if (name === 'rotate') {
    // Mostly back upright, where every button is on the screen.
    const { main } = phone.phone;
    main.heldRotation = main.rotation === 0 ? 1 + (form % 3) : 0;
  } else if (form < 2) {
    // The product tries a dump twice.
    faults.dumpTruncated = faults.screencapTruncated = form === 0 ? 1 : 4;
    faults.agentOversizedFrame = 1;
  } else if (request?.startsWith('agent ')) faults.agentOversizedFrame = 1;
  else {
    const program = request?.split(' ')[0] ?? 'dumpsys';
    faults[form < 4 ? 'disconnectDuring' : 'disconnectAfter'] = { [program]: 1 };
  }
}

/** Repairs whatever was broken. The screen stays as it is turned. */
export async function repair({ phone: { faults }, adb }: Fixture, { name }: Fault): Promise<void> {
  faults.dumpTruncated = faults.screencapTruncated = faults.agentOversizedFrame = false;
  faults.disconnectDuring = {};
  faults.disconnectAfter = {};
  faults.state = 'device';
  if (name === 'restart' || name === 'drop') await adb.ensure();
}
