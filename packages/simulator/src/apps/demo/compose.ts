import { FIXED_MS } from '../../timings.ts';
import type { View } from '../../ui/view.ts';
import { COLORS, text } from '../../ui/widgets.ts';
import { defineScreen } from '../app.ts';

const initial = {
  /** The destination that is shown, or fading in: `basket` or `checkout`. */
  destination: 'basket',
  /** When the last navigation began, in milliseconds since 1970. */
  navigatedAt: 0,
  apples: 1,
  ordersPlaced: 0,
};

function node(children: View[], extra?: Partial<View>): View {
  return { className: 'android.view.View', children, ...extra };
}

/** Compose reports a button as a clickable view that holds its label, and its role as a child. */
function button(label: string, onClick: () => void, marginTop = 0): View {
  const words = text(label, { height: 48, align: 'centre', color: COLORS.white });
  const role: View = { className: 'android.widget.Button', height: 48 };
  const look = { height: 48, radius: 24, background: COLORS.accent, marginTop };
  return node([words, role], { flow: 'stack', ...look, onClick });
}

/** Two destinations of a `NavHost`, with its default fade. */
export const compose = defineScreen('compose', initial, (state) => {
  const navigate = (destination: string) => (): void => {
    if (state.destination === destination) return;
    Object.assign(state, { destination, navigatedAt: Date.now() });
  };
  const heading = { textSize: 28, bold: true };
  const basket = [
    text('Basket', heading),
    text(`Apples: ${state.apples}`),
    button('Add apple', () => state.apples++),
    button('Go to checkout', navigate('checkout')),
  ];
  const checkout = [
    text('Checkout', { ...heading, marginTop: 48 }),
    text(`Orders placed: ${state.ordersPlaced}`, { marginTop: 140 }),
    button('Place order', () => state.ordersPlaced++),
    button('Back to basket', navigate('basket')),
  ];
  const atCheckout = state.destination === 'checkout';
  const [entering, leaving] = atCheckout ? [checkout, basket] : [basket, checkout];
  const progress = Math.min(1, (Date.now() - state.navigatedAt) / FIXED_MS.composeFade);
  const layer = (children: View[], opacity: number): View =>
    node(children, { height: 'rest', padding: 16, gap: 12, opacity });
  const layers = [
    ...(progress < 1 ? [layer(leaving, 1 - progress)] : []),
    layer(entering, progress),
  ];
  return {
    content: node([node(layers, { flow: 'stack', height: 'rest' })], {
      className: 'androidx.compose.ui.platform.ComposeView',
      height: 'rest',
    }),
    silent: true,
    fading: progress < 1,
    onBack: atCheckout ? navigate('basket') : undefined,
  };
});
