import { createHash } from 'node:crypto';
import type { Window } from '../../system/window.ts';
import type { Rect } from '../../ui/rect.ts';

type Activity = NonNullable<Window['activity']>;

/** A substitute for Java's identity hash, which stays the same for as long as its object lasts. */
export const identityHash = (...parts: (string | number)[]): string =>
  createHash('sha256').update(parts.join()).digest('hex').slice(0, 7);

export function windowName(window?: Window): string {
  if (!window) return 'null';
  const { title, type, activity } = window;
  return `Window{${identityHash(title, type, activity?.taskId ?? 0)} u0 ${title}}`;
}

export function activityName(api: number, activity?: Activity): string {
  if (!activity) return 'null';
  const { app, taskId } = activity;
  // API 33 prints a stray brace.
  const component = `${app.packageName}/${app.activity}${api === 33 ? '}' : ''}`;
  return `ActivityRecord{${identityHash('activity', taskId)} u0 ${component} t${taskId}}`;
}

/** A task as dumps name it, given its main window. */
export function taskName({ activity, owner, visible }: Window): string {
  const id = activity?.taskId ?? 0;
  const type = owner.packageName.includes('launcher') ? 'home' : 'standard';
  const state = `visible=${visible} visibleRequested=${visible} mode=fullscreen translucent=false`;
  return `Task{${identityHash('task', id)} #${id} type=${type} A=${owner.uid}:${owner.packageName} U=0 ${state} sz=1}`;
}

export const rectString = (box: Rect): string =>
  `Rect(${box.left}, ${box.top} - ${box.right}, ${box.bottom})`;

export const indent = (list: string[], by = 2): string[] =>
  list.map((line) => line && ' '.repeat(by) + line);
