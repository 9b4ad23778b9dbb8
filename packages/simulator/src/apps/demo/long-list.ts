import { column, listRow, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const LENGTH = 200;

export const details = defineScreen('details', {}, (_state, host) => ({
  content: titled(
    `Item ${host.argument} details`,
    scroller([text(`Number ${host.argument} of ${LENGTH}`)]),
    host.back,
  ),
}));

export const longList = defineScreen('long-list', {}, (_state, host) => {
  const rows = Array.from({ length: LENGTH }, (_, index) =>
    listRow([text(`Item ${index + 1}`, { id: 'label' })], {
      id: 'row',
      onClick: () => host.open(details, String(index + 1)),
    }),
  );
  const list = column(rows, {
    className: 'androidx.recyclerview.widget.RecyclerView',
    id: 'list',
    height: 'rest',
    scrolls: true,
  });
  return { content: titled('Long list', list, host.back) };
});
