import type { View } from '../../ui/view.ts';
import {
  button,
  COLORS,
  column,
  editText,
  row,
  scroller,
  seekBar,
  stack,
  text,
  titled,
  toggle,
} from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const LOAD_MS = 400;

const initial = {
  volume: 30,
  airplaneMode: false,
  code: '',
  gesture: 'no gesture',
  lastKey: 'none',
  /** The last of the plain buttons to be clicked. */
  pressed: '',
  /** When "Loaded" appears, or 0. */
  loadedAt: 0,
};

function cardUnderFab(press: (name: string) => () => void): View {
  const card = column([text('Card')], {
    id: 'card',
    height: 96,
    padding: 12,
    radius: 12,
    background: COLORS.tint,
    onClick: press('card'),
  });
  const fab = button('', press('fab'), {
    className: 'android.widget.ImageButton',
    id: 'fab',
    drawnText: '+',
    textSize: 26,
    width: 56,
    height: 56,
    radius: 28,
    centred: true,
  });
  return stack([card, fab]);
}

function touchPad(report: (gesture: string) => void): View {
  return text('Touch pad', {
    id: 'pad',
    height: 88,
    radius: 12,
    align: 'centre',
    background: COLORS.tint,
    onClick: () => report('tap'),
    onDoubleTap: () => report('double tap'),
    onLongClick: () => report('long press'),
  });
}

export const controls = defineScreen('controls', initial, (state, host) => {
  const press = (name: string) => (): void => {
    state.pressed = name;
    host.log(`Pressed ${name}`);
  };
  function switchAirplaneMode(): void {
    state.airplaneMode = !state.airplaneMode;
    host.log(`Airplane mode ${state.airplaneMode ? 'on' : 'off'}`);
    if (state.airplaneMode) host.toast('Mobile data is off');
  }
  const loaded = state.loadedAt > 0 && Date.now() >= state.loadedAt;
  const body = scroller([
    text(`Volume: ${state.volume}`, { id: 'volume_label' }),
    seekBar(state.volume / 100, (share) => (state.volume = Math.round(share * 100)), 'volume'),
    row([text('Airplane mode'), toggle(state.airplaneMode, 'airplane')], {
      id: 'airplane_row',
      height: 48,
      onClick: switchAirplaneMode,
    }),
    editText('Code', {
      name: 'code',
      value: state.code,
      maxLength: 4,
      onChange: (value) => (state.code = value),
    }),
    cardUnderFab(press),
    touchPad((gesture) => (state.gesture = gesture)),
    text(state.gesture, { id: 'gesture' }),
    text(`Last key: ${state.lastKey}`, { id: 'last_key' }),
    row([
      button('Locked', press('Locked'), { id: 'locked', disabled: true }),
      button('Load', () => (state.loadedAt = Date.now() + LOAD_MS), { id: 'load' }),
    ]),
    row([
      button('e4', press('e4'), { id: 'square', width: 48, radius: 0, background: 0x8a5a33 }),
      button('Allow', press('Allow'), { id: 'allow' }),
      button("Don't allow", press("Don't allow"), { id: 'deny' }),
    ]),
    ...(state.pressed ? [text(`Pressed: ${state.pressed}`, { id: 'pressed' })] : []),
    ...(loaded ? [text('Loaded', { id: 'loaded' })] : []),
  ]);
  return {
    content: titled('Controls', body, host.back),
    onKeys: (names, source) => (state.lastKey = `${names.join('+')} (${source})`),
  };
});
