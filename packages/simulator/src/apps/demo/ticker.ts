import { COLORS, patch, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const FRAME_MS = 16;
const STRIPES = 24;

export const ticker = defineScreen('ticker', {}, (_state, host) => {
  const frame = Math.floor(Date.now() / FRAME_MS) % 100_000;
  const body = scroller([
    text(`Tick ${frame}`, { id: 'tick', textSize: 32 }),
    {
      className: 'android.view.View',
      id: 'chart',
      height: 240,
      art: (width, height) =>
        Array.from({ length: STRIPES }, (_, index) => {
          const bar = height * (0.55 + 0.45 * Math.sin(frame * 0.37 + index * index));
          const step = width / STRIPES;
          return patch(COLORS.accent, [index * step, height - bar, step - 2, bar]);
        }),
    },
  ]);
  return { content: titled('Live ticker', body, host.back), neverIdle: true };
});
