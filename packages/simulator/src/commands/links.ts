import type { App } from '../apps/app.ts';
import { demo } from '../apps/demo/index.ts';
import type { Intent } from '../system/intent.ts';
import type { Task } from '../system/task.ts';
import { backStackEntry, type Tasks } from '../system/tasks.ts';

export const DEMO_SCHEME = 'demo';
const LINK = /^demo:\/\/([\w-]+)(?:\/([^?#]*))?/;

export function takesLink(app: App, { action = '', data = '' }: Intent): boolean {
  return action.endsWith('.VIEW') && ((app === demo ? LINK : app.links)?.test(data) ?? false);
}

/** `demo://details/7` opens that screen with that argument. */
export function deliverLink(tasks: Tasks, task: Task, intent: Intent): void {
  const [, name, argument] = LINK.exec(intent.data ?? '') ?? [];
  const screen =
    task.app === demo && takesLink(demo, intent) && demo.screens.find((one) => one.name === name);
  if (!screen) return;
  tasks.leave(task, 'activity');
  Object.assign(task, { history: [task.current], current: backStackEntry(screen, argument) });
}
