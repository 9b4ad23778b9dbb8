import { layOut, measure } from '../ui/layout.ts';
import { heightOf, rect, widthOf, type Rect } from '../ui/rect.ts';
import { button, COLORS, column, text } from '../ui/widgets.ts';
import type { Display } from './display.ts';
import { SYSTEM_PID } from './log.ts';
import type { Task, Tasks } from './tasks.ts';
import type { Window } from './window.ts';

export function anrDialog(tasks: Tasks, task: Task, { scale }: Display, content: Rect): Window {
  const flat = { background: undefined, color: COLORS.accent };
  const view = column(
    [
      text(`${task.app.label} isn't responding`, { id: 'android:id/alertTitle', textSize: 20 }),
      button('Close app', () => tasks.closeFrozen(task), { id: 'android:id/aerr_close', ...flat }),
      button('Wait', () => delete task.anr, { id: 'android:id/aerr_wait', ...flat }),
    ],
    { id: 'android:id/parentPanel', padding: 24, gap: 12, radius: 24, background: COLORS.white },
  );
  const [width, height] = [Math.min(320 * scale, widthOf(content)), measure(view) * scale];
  const left = content.left + (widthOf(content) - width) / 2;
  const frame = rect(left, content.top + (heightOf(content) - height) / 2, width, height);
  return {
    title: `Application Not Responding: ${task.app.packageName}`,
    type: 'SYSTEM_ALERT',
    owner: { packageName: 'android', uid: 1000, pid: SYSTEM_PID },
    frame,
    visible: true,
    focusable: true,
    root: layOut(view, frame, scale),
    // The dialog is modal, and only its buttons close it.
    dismiss: () => undefined,
  };
}
