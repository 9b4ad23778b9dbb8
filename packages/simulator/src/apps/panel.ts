import { button, row, scroller, text } from '../ui/widgets.ts';
import { defineScreen, type App } from './app.ts';

export const climate = defineScreen('climate', { temperature: 20 }, (state, host) => {
  const change = (by: number) => (): void => {
    state.temperature += by;
    host.log(`Temperature set to ${state.temperature}`);
  };
  return {
    content: scroller(
      [
        text('Climate', { id: 'title', textSize: 32, bold: true }),
        text(`Temperature: ${state.temperature}`, { id: 'temperature', textSize: 26 }),
        row([
          button('Warmer', change(1), { id: 'warmer', width: 160, background: 0xb8481c }),
          button('Cooler', change(-1), { id: 'cooler', width: 160 }),
        ]),
      ],
      { padding: 32, gap: 24 },
    ),
  };
});

export const panel: App = {
  packageName: 'dev.thumbwright.panel',
  activity: '.PanelActivity',
  label: 'Panel',
  uid: 10202,
  color: 0xb8481c,
  screens: [climate],
};
