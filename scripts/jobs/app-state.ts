// What a judge may look at. None of it comes through the product's reading of the screen.
import { DOMParser } from '@xmldom/xmldom';
import type { Conditions } from '../framework-device/probe.ts';

/** As much of a view as both a View object and a `uiautomator dump` can tell. */
export interface View {
  /** The last part of its resource id. */
  id: string;
  text: string;
  checked: boolean;
  children: View[];
}

export interface Snapshot {
  /** The top activity's class name, without its package. */
  activity: string;
  /** Of the focused window, with only the views that are shown. */
  root: View | undefined;
  /** Only a framework device tells these. */
  conditions?: Partial<Conditions>;
  toasts?: string[];
  /** The text of the app's preference files. */
  preferenceFiles: string[];
}

const withDescendants = (view: View): View[] => [view, ...view.children.flatMap(withDescendants)];

export class AppState {
  readonly activity: string;
  readonly conditions: Partial<Conditions>;
  readonly toasts: string[];
  readonly preferences: Record<string, string> = {};
  readonly #views: View[];

  constructor({ activity, root, conditions = {}, toasts = [], preferenceFiles }: Snapshot) {
    this.conditions = conditions;
    this.toasts = toasts;
    this.activity = activity;
    this.#views = root ? withDescendants(root) : [];
    for (const xml of preferenceFiles) {
      for (const entry of new DOMParser()
        .parseFromString(xml, 'text/xml')
        .getElementsByTagName('*')) {
        const name = entry.getAttribute('name');
        if (name) this.preferences[name] = entry.getAttribute('value') ?? entry.textContent ?? '';
      }
    }
  }

  /** The text of the first view with this id, and of the views inside it. */
  text(id: string): string | undefined {
    const view = this.#views.find((each) => each.id === id);
    return view && textsOf(withDescendants(view)).join('\n');
  }

  texts(pattern: RegExp): string[] {
    return textsOf(this.#views).filter((text) => pattern.test(text));
  }

  /** Each view that is checked, by its id if `by` says so and by its text otherwise. */
  checked(by: 'id' | 'text' = 'text'): string[] {
    return this.#views.filter((view) => view.checked).map((view) => view[by]);
  }
}

const textsOf = (views: View[]): string[] => views.map(({ text }) => text.trim()).filter(Boolean);
