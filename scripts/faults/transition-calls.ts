// The calls that meet a phone's delays: new activities, Compose, cold starts and the keyboard.
import { setTimeout as pause } from 'node:timers/promises';
import type { SimulatedDevice } from '@thumbwright/simulator';
import { pressing, type CallContext, type Landing, type PlannedCall } from './planned-call.ts';

const DEMO = 'dev.thumbwright.demo';

/** A way from one screen to another. `from` and `to` are labels that only that screen has. */
interface Route {
  from: string;
  to: string;
  /** What to tap. Default: the BACK key. */
  tap?: string;
  setUp: (phone: SimulatedDevice) => void;
}

const onLabel =
  (label: string): Landing =>
  (touch) =>
    touch.text === label && touch.display === 0;

/** Changes a screen's state, as if a user had got there earlier. */
function openWith(phone: SimulatedDevice, screen: string, state: object): void {
  phone.open(screen);
  const { memory = {}, app } = phone.phone.tasks.top(0) ?? {};
  Object.assign(app?.screens.find(({ name }) => name === screen)?.stateIn(memory) ?? {}, state);
}

const openCompose = (destination: string) => (phone: SimulatedDevice) =>
  openWith(phone, 'compose', { destination, navigatedAt: 0 });

function stopAndGoHome({ phone }: SimulatedDevice): void {
  phone.tasks.forceStop(DEMO);
  phone.keys.press('HOME', phone.main);
  phone.tasks.transitions.finish(0);
}

const ROUTES: Route[] = [
  // An activity of another class, and another instance of the same one.
  { from: 'Orders', tap: 'Order 2', to: 'Order 2 details', setUp: (phone) => phone.open('orders') },
  { from: 'Home', tap: 'Dialog', to: 'Delete file', setUp: (phone) => phone.open('home') },
  { from: 'Orders', to: 'Home', setUp: (phone) => phone.open('orders') },
  { from: 'Basket', tap: 'Go to checkout', to: 'Checkout', setUp: openCompose('basket') },
  { from: 'Checkout', to: 'Basket', setUp: openCompose('checkout') },
  { from: 'Panel', tap: 'Demo', to: 'Welcome', setUp: stopAndGoHome },
  {
    from: 'Welcome',
    tap: 'Sign in',
    to: 'Home',
    setUp: (phone) => openWith(phone, 'sign-in', { email: 'a@b', password: 'c' }),
  },
];

/** Which of a route's two screens a reply lists. */
function listed(
  reply: string,
  { from, to }: Pick<Route, 'from' | 'to'>,
): 'both' | 'old' | 'new' | 'neither' {
  const has = (label: string): boolean => new RegExp(`^e\\d+ .*"${label}"`, 'm').test(reply);
  if (has(from)) return has(to) ? 'both' : 'old';
  return has(to) ? 'new' : 'neither';
}

const ONLY_THE_NEW_SCREEN = {
  both: 'it lists both screens',
  old: 'it lists the old screen',
  neither: 'it lists neither screen',
  new: false,
} as const;

function navigate({ phone, random }: CallContext): PlannedCall {
  const route = random.pick(ROUTES);
  route.setUp(phone);
  const planned = route.tap
    ? pressing('tap', { target: route.tap, reply: 'full' }, [onLabel(route.tap)])
    : { tool: 'press_key', args: { key: 'BACK', reply: 'full' } };
  return { ...planned, halfFinished: (text) => ONLY_THE_NEW_SCREEN[listed(text, route)] };
}

function launchCold({ phone }: CallContext): PlannedCall {
  stopAndGoHome(phone);
  return {
    tool: 'launch_app',
    args: { app: DEMO, reply: 'full' },
    untrue: () => phone.foreground() !== DEMO && 'the app is not in front',
    halfFinished: (text) => ONLY_THE_NEW_SCREEN[listed(text, { from: 'Panel', to: 'Welcome' })],
  };
}

/** Reads the screen at some point of a transition that the product did not cause. */
function observeMidway({ phone, random }: CallContext): PlannedCall {
  const route = random.pick(ROUTES.filter(({ tap }) => !tap));
  const delayMs = random.below(700);
  route.setUp(phone);
  const { keys, main, tasks } = phone.phone;
  let oldWasShown = false;
  return {
    tool: 'observe',
    args: {},
    async prepare() {
      keys.press('BACK', main);
      await pause(delayMs);
      oldWasShown = tasks.transitions.undrawn(0) !== undefined;
    },
    halfFinished(text) {
      const screen = listed(text, route);
      return screen === 'old' && oldWasShown ? false : ONLY_THE_NEW_SCREEN[screen];
    },
  };
}

/** The second step has to wait for the screen that the first one opens. */
function tapThrough({ phone, random }: CallContext): PlannedCall {
  const inCompose = random.oneIn(2);
  if (inCompose) openCompose('basket')(phone);
  else phone.open('orders');
  const labels = inCompose ? ['Go to checkout', 'Back to basket'] : ['Order 1', 'Done'];
  const steps = labels.map((target) => ({ tool: 'tap', target }));
  return pressing('batch', { steps, reply: 'none' }, labels.map(onLabel));
}

/** One button changes a text and sends no event. The other sends a click and changes nothing. */
function tapInPlace({ phone, random }: CallContext): PlannedCall {
  const target = random.pick(['Add apple', 'Refresh']);
  if (target === 'Refresh') phone.open('orders');
  else openCompose('basket')(phone);
  return pressing('tap', { target }, [onLabel(target)]);
}

function underKeyboard({ phone, random }: CallContext): PlannedCall {
  const target = 'Forgot password';
  openWith(phone, 'sign-in', { message: '' });
  const { main, tasks } = phone.phone;
  Object.assign(tasks.top(0)?.current ?? {}, { field: 'email', keyboard: true });
  if (random.oneIn(2)) return pressing('tap', { target, reply: 'none' }, [onLabel(target)]);
  // On a display that lies on its side, the link has scrolled out of the window.
  const wasUpright = main.rotation % 2 === 0;
  const untrue = (): string | false =>
    wasUpright && main.rotation % 2 === 0 && 'it is only under the keyboard';
  return { tool: 'wait_for', args: { target, state: 'gone', timeout_ms: 0 }, untrue };
}

export const TRANSITION_WEIGHTS: [number, (context: CallContext) => PlannedCall][] = [
  [20, navigate],
  [3, launchCold],
  [5, observeMidway],
  [3, tapThrough],
  [4, tapInPlace],
  [3, underKeyboard],
];
