import type { View } from '../../ui/view.ts';
import { COLORS, editText } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

/** Flutter reports its words as descriptions, with no ids, and joins merged ones with newlines. */
function semantics(label: string, extra?: Partial<View>): View {
  return { className: 'android.view.View', description: label, drawnText: label, ...extra };
}

export const flutter = defineScreen(
  'flutter',
  { counter: 0, search: '', tab: 'Inbox' },
  (state) => {
    const tile = { padding: 12, radius: 12, background: COLORS.tint };
    const tabs = ['Inbox', 'Archive'].map((name, index) =>
      semantics(`${name}\nTab ${index + 1} of 2`, { ...tile, onClick: () => (state.tab = name) }),
    );
    const search = editText(
      'Search notes',
      { name: 'search', value: state.search, onChange: (value) => (state.search = value) },
      { id: undefined, text: state.search },
    );
    const children: View[] = [
      semantics('Flutter', { textSize: 24, bold: true }),
      search,
      { className: 'android.view.View', flow: 'row', gap: 8, children: tabs },
      semantics(`Showing ${state.tab}`),
      semantics(`Counter\n${state.counter}`),
      semantics('Increment', { ...tile, align: 'centre', onClick: () => state.counter++ }),
    ];
    return {
      content: { className: 'android.view.View', height: 'rest', padding: 16, gap: 16, children },
      lateTree: true,
    };
  },
);
