import type { Field, Patch, View } from './view.ts';

export const COLORS = {
  accent: 0x2457c5,
  ink: 0x1b1d22,
  faint: 0x666b76,
  line: 0xc3c8d2,
  tint: 0xe6ebf5,
  paper: 0xfafbfe,
  white: 0xffffff,
  error: 0xb3261e,
};

type Extra = Partial<View>;

export function patch(
  color: number,
  [x, y, width, height]: [number, number, number, number],
  radius = 0,
): Patch {
  return { x, y, width, height, radius, color };
}

export function column(children: View[], extra?: Extra): View {
  return { className: 'android.widget.LinearLayout', children, ...extra };
}

export function row(children: View[], extra?: Extra): View {
  return column(children, { flow: 'row', gap: 8, ...extra });
}

export function stack(children: View[], extra?: Extra): View {
  return { className: 'android.widget.FrameLayout', flow: 'stack', children, ...extra };
}

export function scroller(children: View[], extra?: Extra): View {
  return {
    className: 'android.widget.ScrollView',
    height: 'rest',
    scrolls: true,
    children: [column(children, { padding: 16, gap: 12, ...extra })],
  };
}

export function text(words: string, extra?: Extra): View {
  return { className: 'android.widget.TextView', text: words, ...extra };
}

export function button(label: string, onClick: () => void, extra?: Extra): View {
  return {
    className: 'android.widget.Button',
    text: label,
    height: 48,
    radius: 12,
    align: 'centre',
    background: extra?.disabled ? COLORS.tint : COLORS.accent,
    color: extra?.disabled ? COLORS.faint : COLORS.white,
    onClick,
    ...extra,
  };
}

/** A row of a list, with a line under it. */
export function listRow(children: View[], extra?: Extra): View {
  return row(children, {
    height: 56,
    padding: 16,
    art: (width, height) => [patch(COLORS.tint, [0, height - 1, width, 1])],
    ...extra,
  });
}

export function editText(hint: string, field: Field, extra?: Extra): View {
  const shown = extra?.password ? '•'.repeat(field.value.length) : field.value;
  return {
    className: 'android.widget.EditText',
    id: field.name,
    // An empty EditText reports its hint as its text.
    text: shown || hint,
    drawnText: shown,
    hint,
    field,
    height: 52,
    padding: 12,
    radius: 8,
    background: COLORS.tint,
    ...extra,
  };
}

export function checkBox(label: string, checked: boolean, onClick: () => void, id: string): View {
  return {
    className: 'android.widget.CheckBox',
    id,
    text: label,
    checked,
    onClick,
    height: 48,
    padding: 36,
    art: () => [
      patch(checked ? COLORS.accent : COLORS.faint, [2, 13, 22, 22], 4),
      checked ? patch(COLORS.white, [8, 19, 10, 10], 2) : patch(COLORS.paper, [4, 15, 18, 18], 2),
    ],
  };
}

/** A switch, which is not clickable itself: as in Settings, its row takes the tap. */
export function toggle(checked: boolean, id: string): View {
  return {
    className: 'android.widget.Switch',
    id,
    checked,
    width: 52,
    height: 32,
    radius: 16,
    background: checked ? COLORS.accent : COLORS.line,
    art: () => [patch(COLORS.white, [checked ? 24 : 4, 4, 24, 24], 12)],
  };
}

export function seekBar(share: number, onSlide: (share: number) => void, id: string): View {
  return {
    className: 'android.widget.SeekBar',
    id,
    height: 40,
    share,
    onSlide,
    art: (width) => [
      patch(COLORS.line, [0, 18, width, 4], 2),
      patch(COLORS.accent, [0, 18, width * share, 4], 2),
      patch(COLORS.accent, [(width - 20) * share, 10, 20, 20], 10),
    ],
  };
}

/** A toolbar over `body`, with an arrow when there is somewhere to go back to. */
export function titled(title: string, body: View, onUp?: () => void): View {
  const up: View = {
    className: 'android.widget.ImageButton',
    description: 'Navigate up',
    drawnText: '←',
    textSize: 22,
    align: 'centre',
    width: 48,
    height: 48,
    onClick: onUp,
  };
  const heading = text(title, { id: 'title', textSize: 20, bold: true, padding: onUp ? 0 : 12 });
  const toolbar = row(onUp ? [up, heading] : [heading], {
    className: 'android.view.ViewGroup',
    id: 'toolbar',
    height: 56,
    padding: 4,
    background: COLORS.tint,
  });
  return column([toolbar, body], { height: 'rest' });
}
