import { button, listRow, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen, type Screen } from '../app.ts';

const COUNT = 5;

export const order: Screen = {
  ...defineScreen('order', {}, (_state, host) => ({
    content: titled(
      `Order ${host.argument} details`,
      scroller([text('Arrives on Monday'), button('Done', host.back, { id: 'done' })]),
      host.back,
    ),
  })),
  activity: '.OrderActivity',
};

/** Two screens that are activities of their own classes. "Refresh" takes a click and does nothing. */
export const orders: Screen = {
  ...defineScreen('orders', {}, (_state, host) => {
    const rows = Array.from({ length: COUNT }, (_, index) =>
      listRow([text(`Order ${index + 1}`)], { onClick: () => host.open(order, String(index + 1)) }),
    );
    const refresh = button('Refresh', () => undefined, { id: 'refresh' });
    return { content: titled('Orders', scroller([...rows, refresh]), host.back) };
  }),
  activity: '.OrdersActivity',
};
