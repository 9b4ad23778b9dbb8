import { badArgument, sleep, unsupported, type Axes, type KeyInput } from '@thumbwright/core';
import { stateForKeys } from '../read/display-state.ts';
import type { ActionContext, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export interface GamepadInput {
  /** Button names, such as `A` or `L1+DPAD_UP`. */
  buttons?: string;
  /** `release` releases every button and centres every axis. Default: `press`. */
  action?: 'press' | 'down' | 'up' | 'release';
  axes?: Axes;
  /** How long a press lasts. The axes return to centre afterwards; without it they stay. */
  holdMs?: number;
}

export function checkGamepad({ buttons, action = 'press', axes = {}, holdMs }: GamepadInput): void {
  const given = buttons !== undefined || Object.keys(axes).length > 0;
  const fault =
    action === 'release'
      ? given && 'release takes no buttons or axes'
      : (!given && 'there is no button or axis') ||
        (action !== 'press' && holdMs !== undefined && `${action} takes no hold_ms`);
  if (fault) throw badArgument(fault, 'Give buttons or axes, or action=release alone.');
}

export async function planGamepad(
  context: ActionContext,
  pad: GamepadInput,
  { display }: ActionOptions,
): Promise<Plan> {
  checkGamepad(pad);
  const { driver, perception, input, signal } = context;
  const { buttons, action = 'press', axes = {}, holdMs } = pad;
  const states = await perception.screens.states(signal);
  const state = stateForKeys(states, display);
  const moved = Object.entries(axes);
  const setAxes = (values: Axes, within?: AbortSignal): Promise<void> => {
    if (driver.keys.axes) return driver.keys.axes(values, display, within);
    throw unsupported('this driver has no sticks', 'Use buttons.');
  };

  const send = async (): Promise<string> => {
    if (action === 'release') {
      const held = driver.keys.held.join('+');
      await input(() => driver.keys.releaseHeld());
      return held ? `released ${held}` : 'nothing was held';
    }
    const done = moved.map(([name, value]) => `${name}=${value}`);
    if (moved.length > 0) await input(() => setAxes(axes, signal));
    let kept = holdMs === undefined;
    try {
      if (buttons === undefined) await sleep(holdMs ?? 0, signal);
      else {
        const keys = buttons.split('+');
        const press: KeyInput = { keys, action, source: 'gamepad', holdMs, display };
        const names = await input(() => driver.keys.press(press, signal));
        done.push(`${names.join('+')} ${action === 'press' ? 'pressed' : action}`);
      }
    } catch (error) {
      kept = false;
      throw error;
    } finally {
      const centred = Object.fromEntries(moved.map(([name]) => [name, 0]));
      if (!kept && moved.length > 0) await input(() => setAxes(centred));
    }
    return `gamepad ${done.join(' ')}${holdMs === undefined ? '' : ` for ${holdMs} ms`}`;
  };
  return { display: state.display.id, send: async () => ({ summary: await send() }) };
}
