import { scroller, text, titled } from '../ui/widgets.ts';
import { defineScreen, type App } from './app.ts';

const notice = defineScreen('notice', {}, () => ({
  content: titled('Fixed', scroller([text('Runs on the main display only')])),
}));

export const fixed: App = {
  packageName: 'dev.thumbwright.fixed',
  activity: '.FixedActivity',
  label: 'Fixed',
  uid: 10203,
  color: 0x2e7d4f,
  fixed: true,
  screens: [notice],
};
