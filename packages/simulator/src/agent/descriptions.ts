// Displays and tasks, as the agent's replies give them.
import { classOf } from '../apps/app.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { topActivity } from '../system/tasks.ts';
import { MIRROR_NAME } from './mirrors.ts';
import { corners } from './tree.ts';

export function describeDisplay(display: Display): object {
  return {
    id: display.id,
    uniqueId: display.uniqueId,
    name: display.panel.name,
    ...display.size,
    rotation: display.rotation,
    density: display.density,
    on: display.isOn,
    virtual: display.panel.type === 'VIRTUAL',
  };
}

export function describeDisplays({ displays }: Phone): object[] {
  return displays.filter(({ panel }) => panel.name !== MIRROR_NAME).map(describeDisplay);
}

export function describeTasks(phone: Phone): { activity: string }[] {
  const recorded = phone.playback && phone.windows.visible(phone.main).at(-1)?.activity?.app;
  const running = recorded
    ? [{ id: 0, depth: 1, app: recorded, display: phone.main.id }]
    : phone.tasks.all.map((task) => ({
        id: task.id,
        depth: task.history.length + 1,
        app: { ...task.app, activity: topActivity(task) },
        display: task.display,
      }));
  return running.map(({ app, ...task }) => ({
    ...task,
    app: app.packageName,
    activity: classOf(app),
    bounds: corners((phone.display(task.display) ?? phone.main).bounds),
  }));
}
