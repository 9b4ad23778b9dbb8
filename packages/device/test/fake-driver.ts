// An in-memory driver that shows whatever views a test gives it, and records the taps that it gets.
import type { Display, Driver, Stroke, UiWindow, WindowState } from '@thumbwright/core';
import { parseDump } from '@thumbwright/ui-tree';

/** Left, top, right and bottom. */
export type Box = [number, number, number, number];

export const ROW = 100;
const WHOLE: Box = [0, 0, 1000, 2000];

export const rowAt = (top: number): Box => [0, top, 1000, top + ROW];

export function view(kind: string, [l, t, r, b]: Box, attributes = '', ...children: string[]) {
  const bounds = `bounds="[${l},${t}][${r},${b}]"`;
  return `<node class="android.widget.${kind}" ${bounds} ${attributes}>${children.join('')}</node>`;
}

export const text = (label: string, box: Box) => view('TextView', box, `text="${label}"`);

export const button = (label: string, box: Box, attributes = '') =>
  view('Button', box, `text="${label}" clickable="true" ${attributes}`);

/** A list whose rows each hold a name and a Delete button. */
export function list(names: string[]) {
  const rows = names.map((name, at) => {
    const [top, bottom] = [at * ROW, (at + 1) * ROW];
    const cells = [text(name, [0, top, 500, bottom]), button('Delete', [800, top, 1000, bottom])];
    return view('LinearLayout', rowAt(top), '', ...cells);
  });
  return view('ListView', [0, 0, 1000, 1000], 'scrollable="true"', ...rows);
}

interface Shown {
  display: Display;
  state: WindowState;
  windows: UiWindow[];
}

export class FakeDriver implements Driver {
  readonly id = 'fake';
  readonly backend = 'fake';
  readonly taps: { display: number; x: number; y: number }[] = [];
  readonly #shown = new Map<number, Shown>();

  readonly touch = {
    fingers: 0,
    send: unused,
    stroke: async ({ display, from }: Stroke) => void this.taps.push({ display, ...from }),
  };
  readonly keys = {
    held: [],
    press: unused,
    checkText: unused,
    type: unused,
    erase: unused,
    releaseHeld: async () => {},
  };
  readonly apps = { launch: unused, stop: unused };
  readonly frame = unused;

  /** Replaces what a display shows. By default that is display 0, of 1000x2000 pixels. */
  show(views: string[], window: Partial<WindowState> = {}, geometry: Partial<Display> = {}): void {
    const { display: id = 0 } = window;
    const size = { width: 1000, height: 2000, rotation: 0, density: 160 };
    const flags = { dialog: false, keyboard: false, secure: false, locked: false };
    const dump = `<hierarchy>${view('FrameLayout', WHOLE, '', ...views)}</hierarchy>`;
    this.#shown.set(id, {
      display: { id, name: 'Screen', on: true, virtual: id !== 0, ...size, ...geometry },
      state: { display: id, app: 'app', focused: id === 0, covers: [], ...flags, ...window },
      windows: parseDump(dump).map((each) => ({ ...each, display: id })),
    });
  }

  async read() {
    const shown = [...this.#shown.values()];
    return {
      displays: shown.map(({ display }) => display),
      states: shown.map(({ state }) => state),
      windows: shown.flatMap(({ windows }) => windows),
      settled: true,
    };
  }

  async close() {}
}

function unused(): never {
  throw new Error('the fake driver has no such feature');
}
