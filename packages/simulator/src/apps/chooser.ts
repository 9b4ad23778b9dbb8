import { button, scroller, titled } from '../ui/widgets.ts';
import { defineScreen, type App } from './app.ts';

const choices = defineScreen('choices', { chosen: '' }, (state, host) => {
  const takers = host.apps.filter((app) => app.links?.test(String(host.extras.link)));
  const chosen = takers.find(({ packageName }) => packageName === state.chosen);
  const rows = takers.map((app) => button(app.label, () => (state.chosen = app.packageName)));
  const once = button('Just once', () => chosen && host.launch(chosen), {
    id: 'android:id/button_once',
    disabled: !chosen,
  });
  return { content: titled('Open with', scroller([...rows, once])) };
});

/** What Android shows for a link that several apps take. The link is its extra `link`. */
export const chooser: App = {
  packageName: 'android',
  activity: 'com.android.internal.app.ResolverActivity',
  label: 'Android System',
  uid: 1000,
  color: 0x666666,
  system: true,
  screens: [choices],
};
