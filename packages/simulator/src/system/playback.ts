import { readdirSync } from 'node:fs';
import type { Rect } from '../ui/rect.ts';
import type { LayoutNode, View } from '../ui/view.ts';
import { COLORS, stack } from '../ui/widgets.ts';
import type { Display } from './display.ts';
import { loadRecording, type Recording } from './recording.ts';
import type { Window } from './window.ts';

function layoutNode(view: View, box: Rect, children: LayoutNode[] = []): LayoutNode {
  return { view, box, visible: box, children, scrollRange: 0 };
}

/** Shows a folder of recordings, one at a time, and sizes and rotates the display to fit. */
export class Playback {
  readonly names: string[];
  current: Recording;
  private readonly folder: string;
  private readonly display: Display;

  constructor(folder: string, display: Display) {
    this.folder = folder;
    this.display = display;
    this.names = readdirSync(folder)
      .filter((file) => file.endsWith('.xml'))
      .map((file) => file.slice(0, -'.xml'.length))
      .sort();
    const [first] = this.names;
    if (first === undefined) throw new Error(`There are no .xml screens in ${folder}`);
    this.current = this.show(first);
  }

  show(name: string): Recording {
    if (!this.names.includes(name)) throw new Error(`There is no ${name}.xml in ${this.folder}`);
    this.current = loadRecording(this.folder, name);
    const { size, rotation } = this.current;
    this.display.panel.size = rotation % 2 ? { width: size.height, height: size.width } : size;
    this.display.settings.rotation = rotation;
    return this.current;
  }

  step(by: number): void {
    const index = (this.names.indexOf(this.current.name) + by) % this.names.length;
    this.show(this.names.at(index) ?? this.current.name);
  }

  /** A dump does not say what other windows there were, so there is one, and it fills the display. */
  window(): Window {
    const { packageName, views } = this.current;
    const frame = this.display.bounds;
    const children = views.map(({ view, box }) => layoutNode(view, box));
    return {
      title: `${packageName}/${packageName}.MainActivity`,
      type: 'BASE_APPLICATION',
      owner: { packageName, uid: 10300, pid: 3900 },
      frame,
      visible: true,
      focusable: true,
      root: layoutNode(stack([], { background: COLORS.paper }), frame, children),
      activity: { app: { packageName, activity: '.MainActivity', label: packageName }, taskId: 90 },
    };
  }
}
