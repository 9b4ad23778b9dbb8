import type { View } from '../ui/view.ts';
import { COLORS, column, patch, row, text } from '../ui/widgets.ts';
import { defineScreen, type App, type AppHost } from './app.ts';

const ICONS_PER_ROW = 4;

function icon(app: App, host: AppHost): View {
  return text(app.label, {
    id: 'icon',
    description: app.label,
    // The blank lines leave room for the picture.
    drawnText: `\n\n\n${app.label}`,
    width: 84,
    height: 96,
    textSize: 14,
    align: 'centre',
    art: (width) => [
      patch(app.color, [width / 2 - 28, 4, 56, 56], 18),
      patch(COLORS.white, [width / 2 - 10, 22, 20, 20], 10),
    ],
    onClick: () => host.launch(app),
  });
}

const workspace = defineScreen('workspace', {}, (_state, host) => {
  const icons = host.apps.filter((app) => !app.system).map((app) => icon(app, host));
  const rows = [];
  while (icons.length > 0) rows.push(row(icons.splice(0, ICONS_PER_ROW)));
  return {
    content: column(rows, { id: 'workspace', height: 'rest', padding: 24, background: 0xcfe0f5 }),
  };
});

export const launcher: App = {
  packageName: 'com.android.launcher3',
  activity: '.Launcher',
  label: 'Launcher',
  uid: 10110,
  color: COLORS.faint,
  system: true,
  screens: [workspace],
};
