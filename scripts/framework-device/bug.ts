// The bugs that the framework device can plant in its apps. Bugs.java plants them.

/** A kind, the id or the text of the views that have the bug, and the kind's value. */
export type Bug =
  | [kind: 'no-listener' | 'crashes' | 'hidden' | 'disabled' | 'stays-off', view: string]
  | [kind: 'wrong-text', oldText: string, newText: string]
  | [kind: 'drops', field: string, character: string]
  /** A bug in the gallery's Compose code, behind `hasBug`. */
  | [kind: 'gallery', name: 'stuck-switch' | 'missing-track' | 'skipped-step'];
