import { column, row, text } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const ROWS = 30;
const COLUMNS = 8;

/** Over 500 nodes, one of which every tap changes, for timing large trees. */
export const dense = defineScreen('dense', { taps: 0 }, (state) => {
  const rows = Array.from({ length: ROWS }, (_, y) => {
    const cells = Array.from({ length: COLUMNS }, (_cell, x) =>
      column([text(`${'ABCDEFGH'.charAt(x)}${y + 1}`, { id: 'name', textSize: 11 })], {
        id: 'cell',
        width: 44,
        height: 24,
        onClick: () => state.taps++,
      }),
    );
    return row(cells, { gap: 2, height: 24 });
  });
  return {
    content: column([text(`Taps: ${state.taps}`, { id: 'taps' }), ...rows], { padding: 8 }),
  };
});
