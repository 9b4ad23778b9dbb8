import { sleep, ThumbwrightError, type Axes } from '@thumbwright/core';
import { focusedScene, pickScene } from '../read/scenes.ts';
import type { Hands, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export interface GamepadInput {
  /** Such as `A`, or `L1+DPAD_UP`. */
  buttons?: string;
  /** `release` lets go of every button and centres every axis. Default: `press`. */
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
  if (fault)
    throw new ThumbwrightError(
      'BAD_ARGUMENT',
      fault,
      'Give buttons or axes, or action=release alone.',
    );
}

export async function planGamepad(
  hands: Hands,
  pad: GamepadInput,
  { display }: ActionOptions,
): Promise<Plan> {
  checkGamepad(pad);
  const { driver, perception, input, signal } = hands;
  const { buttons, action = 'press', axes = {}, holdMs } = pad;
  const scenes = await perception.screens.scenes(signal);
  const scene = display === undefined ? focusedScene(scenes) : pickScene(scenes, display);
  const moved = Object.entries(axes);
  const setAxes = (values: Axes, within?: AbortSignal): Promise<void> => {
    if (driver.keys.axes) return driver.keys.axes(values, display, within);
    throw new ThumbwrightError('UNSUPPORTED', 'this driver has no sticks', 'Use buttons.', {
      delivery: 'not_sent',
    });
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
        const press = {
          keys: buttons.split('+'),
          action,
          source: 'gamepad',
          holdMs,
          display,
        } as const;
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
  return { display: scene.display.id, send: async () => ({ summary: await send() }) };
}
