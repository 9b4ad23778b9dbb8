import { scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen, type Screen } from '../app.ts';

/** A screen that turns the display to landscape, whatever rotation the user has locked. */
export const video: Screen = {
  ...defineScreen('video', {}, (_state, host) => ({
    content: titled('Video', scroller([text('Paused')]), host.back),
  })),
  activity: '.VideoActivity',
  landscape: true,
};
