import type { View } from '../../ui/view.ts';
import { button, listRow, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

/** The numbers in `untitled` are never shown: they tell a test which row went. */
const initial = { untitled: [1, 2, 3, 4, 5], named: ['Alpha', 'Beta', 'Gamma'] };

function entry(label: string, action: string, onClick: () => void): View {
  const remove = button(action, onClick, { id: action.toLowerCase(), width: 104, height: 40 });
  return listRow([text(label, { id: 'name' }), remove]);
}

export const identicalRows = defineScreen('identical-rows', initial, (state, host) => {
  const untitled = state.untitled.map((number) =>
    entry('Untitled', 'Delete', () => {
      state.untitled = state.untitled.filter((other) => other !== number);
      host.log(`Deleted row ${number}`);
    }),
  );
  const named = state.named.map((name) =>
    entry(name, 'Remove', () => {
      state.named = state.named.filter((other) => other !== name);
      host.log(`Removed ${name}`);
    }),
  );
  const body = scroller([...untitled, ...named], { padding: 0, gap: 0 });
  return { content: titled('Identical rows', body, host.back) };
});
