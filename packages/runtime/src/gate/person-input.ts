import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseJson, quote, writeFileAtomic } from '@thumbwright/core';
import * as z from 'zod';
import type { Args, Report } from '../report.ts';
import type { Call, DeviceContext } from '../tool.ts';

/** Who last drove a device by hand, and when each display last had a person's input. */
const RECORD = z.object({ operator: z.string(), displays: z.record(z.string(), z.number()) });

/** The tools that touch a display, which gives it the focus. A launch does too. */
const TOUCHES = new Set(['tap', 'swipe', 'fling', 'touch', 'gesture', 'type_text']);

function pathOf(home: string, device: string): string {
  const name = createHash('sha256').update(device).digest('hex').slice(0, 24);
  return join(home, 'takeovers', `${name}.json`);
}

/** Synchronous, because input keeps the order of its calls only if nothing is awaited before it. */
function read(path: string): z.infer<typeof RECORD> | undefined {
  try {
    return existsSync(path) ? RECORD.parse(parseJson(readFileSync(path, 'utf8'))) : undefined;
  } catch {
    return undefined;
  }
}

/** Leaves word of a person's input for the agents of every process that has this home. */
export async function recordPersonInput(
  home: string,
  operator: string,
  { device, display }: { device: string; display: number },
): Promise<void> {
  const path = pathOf(home, device);
  const displays = { ...read(path)?.displays, [display]: Date.now() };
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, JSON.stringify({ operator, displays }), { mode: 0o600 });
}

/**
 * Runs an agent's call, and tells it of a person's input since its last one, or else since `began`.
 * Android sends a key that names no display to the one that was last touched. So after a person has
 * used another, such keys go to the agent's own display, until the agent moves the focus itself.
 */
export async function afterPersonInput(
  call: Call,
  { session, state, device }: DeviceContext,
  began: number,
  run: (args: Args) => Promise<Report>,
): Promise<Report> {
  if (session.leased.operator) return run(call.args);
  const { id } = device.driver;
  const focus = (state.focus ??= { display: 0, toldUntil: began });
  const record = read(pathOf(session.settings.home, id));
  const news = Object.entries(record?.displays ?? {}).filter(([, at]) => at > focus.toldUntil);
  if (record && news.length > 0) {
    const used = news.map(([display]) => Number(display));
    focus.toldUntil = Math.max(...news.map(([, at]) => at));
    focus.pinned ||= used.some((display) => display !== focus.display);
    const where = used.map((display) => `display ${display}`).join(' and ');
    const keys = focus.pinned ? `; keys that name no display stay on display ${focus.display}` : '';
    const who = `a person (${quote(record.operator, 80)})`;
    session.warn(
      `${who} took over and acted on ${where}, so earlier readings may be old${keys}`,
      id,
    );
  }
  const isKeys = followsFocus(call);
  const pin = focus.pinned && isKeys && call.args.display === undefined;
  const report = await run(pin ? { ...call.args, display: focus.display } : call.args);
  const { action } = report;
  const movedFocus =
    action && (action.app !== undefined || (!isKeys && TOUCHES.has(call.tool.name)));
  if (action && (movedFocus || isKeys)) focus.display = action.display;
  if (movedFocus) focus.pinned = false;
  return report;
}

function followsFocus({ tool: { name }, args }: Call): boolean {
  return name === 'press_key' || name === 'gamepad' || (name === 'type_text' && !args.target);
}
