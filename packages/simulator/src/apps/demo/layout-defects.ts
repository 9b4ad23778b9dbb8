import type { View } from '../../ui/view.ts';
import { button, COLORS, column, patch, row, stack, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

/** One defect of each kind that the audit knows, among controls that have none. */
export const layoutDefects = defineScreen(
  'layout-defects',
  { pressed: 'nothing' },
  (state, host) => {
    const press = (name: string) => () => (state.pressed = name);
    const named = (label: string, extra?: Partial<View>): View =>
      button(label, press(label), extra);
    const nameless: View = {
      className: 'android.widget.ImageButton',
      id: 'share',
      width: 48,
      height: 48,
      onClick: press('share'),
      art: () => [patch(COLORS.accent, [12, 12, 24, 24], 12)],
    };
    const defects = [
      named('Fine'),
      named('Tiny', { width: 64, height: 28 }),
      stack([
        named('Save', { width: 160, background: COLORS.faint, align: 'left', padding: 12 }),
        row([column([], { width: 72 }), named('Discard', { width: 120 })]),
      ]),
      nameless,
      text('Faint small print', { color: 0xb4b4b4 }),
      text(`Pressed ${state.pressed}`),
    ];
    // This row lies outside the padding, so that in portrait the display's edge cuts its last
    // button.
    const tooWide = row(['Back', 'Skip', 'Next'].map((label) => named(label, { width: 160 })));
    const body = column([column(defects, { padding: 16, gap: 16 }), tooWide], { height: 'rest' });
    return { content: titled('Layout defects', body, host.back) };
  },
);
