import { listRow, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const ROW_HEIGHT = 64;

const initial = { order: ['First', 'Second', 'Third', 'Fourth', 'Fifth'] };

export const reorder = defineScreen('reorder', initial, (state, host) => {
  const rows = state.order.map((name, from) =>
    listRow([text(name)], {
      id: 'row',
      height: ROW_HEIGHT,
      onDrag(distance) {
        const others = state.order.filter((other) => other !== name);
        const to = Math.min(others.length, Math.max(0, from + Math.round(distance / ROW_HEIGHT)));
        if (state.order[to] === name) return;
        state.order = others.toSpliced(to, 0, name);
        host.log(`Moved ${name} to place ${to + 1}`);
      },
    }),
  );
  return { content: titled('Reorder', scroller(rows, { padding: 0, gap: 0 }), host.back) };
});
