import { illegalArgument, JavaException, javaInteger, pause } from '../shell/command.ts';
import { uptime } from '../system/clock.ts';
import { LONG_PRESS_MS, type Motion } from '../system/touchscreen.ts';
import type { InputCall, InputCommand } from './input-call.ts';

const DEFAULT_DURATION_MS = 300;
const MOVE_INTERVAL_MS = 8;
const POINTERS = ['touchscreen', 'mouse', 'stylus'];

function coordinate(word: string | undefined, { name }: InputCall): number {
  if (word === undefined) throw illegalArgument(`Invalid arguments for command: ${name}`);
  if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word)) return Number(word);
  throw new JavaException('NumberFormatException', `For input string: "${word}"`);
}

function send(
  call: InputCall,
  action: Motion['action'],
  x: number,
  y: number,
  downTime = uptime(),
  eventTime = downTime,
): void {
  const { phone, displayId = 0, source = 'touchscreen' } = call;
  const display = phone.display(Math.max(0, displayId));
  if (!display || !POINTERS.includes(source)) return;
  phone.touchscreen.inject(display, { action, x, y, downTime, eventTime });
}

export const tap: InputCommand = (args, call) => {
  const [x, y] = [coordinate(args[0], call), coordinate(args[1], call)];
  const downTime = uptime();
  send(call, 'down', x, y, downTime);
  send(call, 'up', x, y, downTime);
};

async function stroke(args: string[], call: InputCall, holdMs: number): Promise<void> {
  const [x1, y1] = [coordinate(args[0], call), coordinate(args[1], call)];
  const [x2, y2] = [coordinate(args[2], call), coordinate(args[3], call)];
  const given = javaInteger(args[4] ?? '-1');
  const duration = given < 0 ? DEFAULT_DURATION_MS : given;
  // A hang-up kills API 30's JVM with the finger down. Later, system_server carries on to the end.
  const runner = call.phone.api === 30 ? call : { ...call, signal: new AbortController().signal };
  const downTime = uptime();
  send(call, 'down', x1, y1, downTime);
  // The hold counts against the duration, so a short drag never moves.
  if (holdMs > 0) await pause(runner, holdMs);
  let elapsed = holdMs;
  while (elapsed < duration) {
    // A busy host catches up step by step, so that its delays do not become jumps.
    elapsed = Math.min(duration, elapsed + MOVE_INTERVAL_MS);
    const time = downTime + elapsed;
    if (time > uptime()) await pause(runner, time - uptime());
    const share = elapsed / duration;
    send(call, 'move', x1 + (x2 - x1) * share, y1 + (y2 - y1) * share, downTime, time);
  }
  send(call, 'up', x2, y2, downTime, downTime + elapsed);
}

export const swipe: InputCommand = (args, call) => stroke(args, call, 0);

export const draganddrop: InputCommand = (args, call) => stroke(args, call, LONG_PRESS_MS);

/** Each call starts its own downTime, though the finger stays down between them. */
export const motionevent: InputCommand = ([word = '', x, y], call) => {
  const actions: Motion['action'][] = ['down', 'move', 'up'];
  if (call.phone.api >= 31) actions.push('cancel');
  const action = actions.find((one) => one === word.toLowerCase());
  if (!action) throw illegalArgument(`Unknown action: ${word}`);
  if (action === 'cancel' && x === undefined) send(call, action, 0, 0);
  else send(call, action, coordinate(x, call), coordinate(y, call));
};
