import { button, COLORS, column, row, scroller, text, titled } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const initial = { dialogOpen: false, popupOpen: false, fileDeleted: false, fileShared: false };

export const dialog = defineScreen('dialog', initial, (state, host) => {
  function dismiss(): void {
    state.dialogOpen = false;
  }
  function confirm(): void {
    dismiss();
    if (host.changes.deleteIsBroken) return;
    state.fileDeleted = true;
    host.log('File deleted');
  }
  const flat = { background: undefined, color: COLORS.accent };
  const question = column(
    [
      text('Delete this file?', { id: 'android:id/alertTitle', textSize: 20, bold: true }),
      row([
        button('Cancel', dismiss, { id: 'android:id/button2', ...flat }),
        button('Delete', confirm, { id: 'android:id/button1', ...flat }),
      ]),
    ],
    { id: 'android:id/parentPanel', padding: 24, gap: 24, radius: 24, background: COLORS.white },
  );
  const tip = column(
    [text('This is a popup'), button('Close popup', () => (state.popupOpen = false))],
    { padding: 16, gap: 40, radius: 12, background: 0xfff1c2 },
  );
  const remove = button('Delete file', () => (state.dialogOpen = true), { id: 'delete_file' });
  const { deleteBelowFold } = host.changes;
  const tips = Array.from({ length: 24 }, (_, at) => text(`Tip ${at + 1}`, { height: 48 }));
  const body = scroller([
    ...(deleteBelowFold ? tips : []),
    remove,
    button('Show popup', () => (state.popupOpen = true), { id: 'show_popup' }),
    // The popup lies over the whole of this button.
    button('Share file', () => (state.fileShared = true), { id: 'share_file', marginTop: 12 }),
    ...(state.fileDeleted ? [text('File deleted', { marginTop: 100 })] : []),
    ...(state.fileShared ? [text('File shared', { marginTop: state.fileDeleted ? 0 : 100 })] : []),
  ]);
  return {
    content: titled('Dialog', body, host.back),
    dialog: state.dialogOpen ? { view: question, dismiss } : undefined,
    popup: state.popupOpen ? { view: tip, top: 192 } : undefined,
  };
});
