// The input sources of https://www.w3.org/TR/webdriver2/#actions.
import { MOUSE, type KeyEvent, type Tick } from '@thumbwright/browser';
import type { Point } from '@thumbwright/core';

const SPECIAL_KEYS = new Map<string, string>([
  ...Object.entries({
    Backspace: '\ue003',
    Tab: '\ue004',
    '\t': '\ue004',
    Enter: '\ue006',
    '\n': '\ue006',
    Shift: '\ue008',
    Control: '\ue009',
    Alt: '\ue00a',
    Escape: '\ue00c',
    PageUp: '\ue00e',
    PageDown: '\ue00f',
    End: '\ue010',
    Home: '\ue011',
    ArrowLeft: '\ue012',
    ArrowUp: '\ue013',
    ArrowRight: '\ue014',
    ArrowDown: '\ue015',
    Insert: '\ue016',
    Delete: '\ue017',
    Meta: '\ue03d',
  }),
  ...Array.from(
    { length: 12 },
    (_, at) => [`F${at + 1}`, String.fromCharCode(0xe031 + at)] as const,
  ),
]);

export function keySource(events: KeyEvent[]): object {
  const actions = events.map(({ action, key }) => ({
    type: action === 'down' ? 'keyDown' : 'keyUp',
    value: SPECIAL_KEYS.get(key) ?? key,
  }));
  return { type: 'key', id: 'keyboard', actions };
}

export function typing(text: string): KeyEvent[] {
  return Array.from(text).flatMap((key): KeyEvent[] => [
    { action: 'down', key },
    { action: 'up', key },
  ]);
}

export const pause = (ms: number): object => ({ type: 'pause', duration: Math.round(ms) });

export function moveTo({ x, y }: Point, ms = 0): object {
  return {
    type: 'pointerMove',
    origin: 'viewport',
    duration: Math.round(ms),
    x: Math.floor(x),
    y: Math.floor(y),
  };
}

export const DOWN = { type: 'pointerDown', button: 0 };
export const UP = { type: 'pointerUp', button: 0 };

export function pointerSource(pointer: number, actions: object[]): object {
  const pointerType = pointer === MOUSE ? 'mouse' : 'touch';
  return { type: 'pointer', id: `${pointerType}${pointer}`, parameters: { pointerType }, actions };
}

/** Sources act in step, so each has as many actions for a tick as the others. */
export function pointerSources(ticks: Tick[]): object[] {
  const pointers = new Set(ticks.flatMap(({ events }) => events.map(({ pointer }) => pointer)));
  return [...pointers].map((pointer) => {
    const actions = ticks.flatMap(({ ms, events }) => {
      const event = events.find((each) => each.pointer === pointer);
      const lead = events.some(({ action }) => action === 'down');
      // Drivers implement no pointerCancel, so a cancelled touch is lifted.
      const own = !event
        ? pause(ms)
        : event.action === 'move'
          ? moveTo(event.point, ms)
          : event.action === 'down'
            ? DOWN
            : UP;
      return lead ? [event ? moveTo(event.point) : pause(0), own] : [own];
    });
    return pointerSource(pointer, actions);
  });
}

export function wheelSource(at: Point, by: Point): object {
  const place = { origin: 'viewport', x: Math.floor(at.x), y: Math.floor(at.y) };
  const scroll = { type: 'scroll', ...place, deltaX: Math.round(by.x), deltaY: Math.round(by.y) };
  return { type: 'wheel', id: 'wheel', actions: [scroll] };
}
