import { scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

export const secure = defineScreen('secure', {}, (_state, host) => ({
  content: titled('Secure', scroller([text('Balance: 1,024.00', { textSize: 24 })]), host.back),
  secure: true,
}));
