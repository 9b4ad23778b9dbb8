import {
  ThumbwrightError,
  type Display,
  type Driver,
  type ScreenReading,
  type WindowState,
} from '@thumbwright/core';
import type { Scene } from './snapshot.ts';

/** From the system's own tools, as a dump is. */
export async function readScenes(driver: Driver, signal?: AbortSignal): Promise<Scene[]> {
  return scenesOf(await driver.read({ detail: 'windows', direct: true }, signal));
}

export function scenesOf({ displays, states }: ScreenReading): Scene[] {
  return displays.map((display) => ({
    display,
    window: states.find((state) => state.display === display.id) ?? bareWindow(display.id),
  }));
}

function bareWindow(display: number): WindowState {
  const flags = { focused: false, dialog: false, keyboard: false, secure: false, locked: false };
  return { display, ...flags, covers: [] };
}

export function pickScene(scenes: Scene[], id: number): Scene {
  const scene = scenes.find(({ display }) => display.id === id);
  if (scene) return scene;
  throw unknownDisplay(
    scenes.map(({ display }) => display),
    id,
  );
}

export function pickDisplay(displays: Display[], id: number): Display {
  const display = displays.find((each) => each.id === id);
  if (display) return display;
  throw unknownDisplay(displays, id);
}

/** The display that keys go to. */
export function focusedScene(scenes: Scene[]): Scene {
  return scenes.find(({ window }) => window.focused) ?? pickScene(scenes, 0);
}

function unknownDisplay(displays: Display[], id: number): ThumbwrightError {
  const known = displays.map((each) => `${each.id} (${each.width}x${each.height})`).join(', ');
  return new ThumbwrightError('UNKNOWN_DISPLAY', `there is no display ${id}`, `Use ${known}.`);
}
