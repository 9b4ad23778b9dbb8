// The calls that are timed, each with the proof that it did its job.
import type { SimulatedDevice, TouchEvent } from '@thumbwright/simulator';
import { isOfScreen, pointOf, touch } from './screen.ts';
import type { Reply, Side } from './side.ts';

export type Kind = 'observe' | 'screenshot' | 'point' | 'tap';

/** One timed call. */
export interface Step {
  run(): Promise<Reply>;
  /** A call that failed would be quick, so each is checked against the phone. */
  isRight(reply: Reply): boolean | Promise<boolean>;
}

export interface Call {
  name: string;
  kind: Kind;
  /** The screen that it starts on. */
  screen: string;
  arrange?(phone: SimulatedDevice): Promise<unknown>;
  /** Changes the screen if the call needs that, and gives the next step. */
  next(side: Side): Step | Promise<Step>;
}

const LIST = 'mobile_list_elements_on_screen';
const CLICK = 'mobile_click_on_screen_at_coordinates';
const SHOT = 'mobile_take_screenshot';

const isOurs = (side: Side): boolean => side.options.backend !== undefined;
const inGame = ({ phone }: Side): boolean => phone.foreground() === 'dev.thumbwright.game';

/** mobile-mcp lists nothing in a game, so there it has to take a screenshot. */
function look(side: Side, shows: RegExp): Step {
  if (isOurs(side) || !inGame(side)) {
    return {
      run: () => side.ask(isOurs(side) ? 'observe' : LIST),
      isRight: ({ text }) => shows.test(text),
    };
  }
  return screenshot(side);
}

function screenshot(side: Side): Step {
  return {
    run: () => side.ask(isOurs(side) ? 'screenshot' : SHOT),
    isRight: ({ image }) => image !== undefined && isOfScreen(side.phone, image),
  };
}

interface Tap {
  label: string;
  /** What the screen that it leads to has, and the one before has not. */
  shows: RegExp;
  /** What mobile-mcp's listing has, where that differs. */
  lists?: RegExp;
  verdict?: 'changed' | 'unchanged';
  done(): boolean;
}

function tap(side: Side, plan: Tap): Step {
  const { label, shows, lists = shows, verdict = 'changed' } = plan;
  if (isOurs(side)) {
    const said = new RegExp(`^tapped .*\\b${verdict}\\b`);
    return {
      run: () => side.ask('tap', { target: label }),
      isRight: ({ text }) => plan.done() && said.test(text) && shows.test(text),
    };
  }
  const point = pointOf(side.phone, label);
  const after = look(side, lists);
  return {
    async run() {
      // Its click lifts within the frame in which it lands, and the game misses that.
      if (inGame(side)) {
        await side.ask('mobile_long_press_on_screen_at_coordinates', { ...point, duration: 50 });
      } else await side.ask(CLICK, { ...point });
      return after.run();
    },
    isRight: (reply) => plan.done() && after.isRight(reply),
  };
}

/** Presses the button that was not pressed last, and gives the text that the screen gains. */
async function changeControls(phone: SimulatedDevice): Promise<RegExp> {
  const label = phone.demo.pressed === 'Allow' ? 'e4' : 'Allow';
  await touch(phone, label);
  return new RegExp(`Pressed: ${label}`);
}

const touchesOf = ({ events }: SimulatedDevice): TouchEvent[] =>
  events.filter((event) => event.type === 'touch').filter(({ action }) => action === 'up');

/** Whether exactly one touch has ended since this was called, on the view with that id. */
function oneTouchOn(phone: SimulatedDevice, id: string): () => boolean {
  const before = new Set(touchesOf(phone));
  return () => {
    const added = touchesOf(phone).filter((event) => !before.has(event));
    return added.length === 1 && added[0]?.id === id;
  };
}

async function toGameMenu(phone: SimulatedDevice): Promise<void> {
  if (phone.game.screen !== 'menu') await phone.shell('input keyevent BACK');
}

export const CALLS: Call[] = [
  { name: 'observe', kind: 'observe', screen: 'controls', next: (side) => look(side, /Airplane/) },
  {
    name: 'observe-changed',
    kind: 'observe',
    screen: 'controls',
    next: async (side) => look(side, await changeControls(side.phone)),
  },
  {
    name: 'screenshot',
    kind: 'screenshot',
    screen: 'controls',
    async next(side) {
      // A picture that was kept from the last call must fail the check.
      await changeControls(side.phone);
      return screenshot(side);
    },
  },
  {
    name: 'point-tap',
    kind: 'point',
    screen: 'controls',
    next(side) {
      const { x, y } = pointOf(side.phone, 'Allow');
      const done = oneTouchOn(side.phone, 'allow');
      return {
        run: () =>
          isOurs(side)
            ? side.ask('tap', { target: `px:${x},${y}`, reply: 'none' })
            : side.ask(CLICK, { x, y }),
        isRight: ({ text }) => done() && /^(tapped|Clicked)/.test(text),
      };
    },
  },
  {
    name: 'tap-checkbox',
    kind: 'tap',
    screen: 'sign-in',
    next(side) {
      const wanted = !side.phone.demo.remember;
      return tap(side, {
        label: 'Remember me',
        shows: wanted ? /\n.*"Remember me" on/ : /\n.*"Remember me" off/,
        lists: /Remember me/,
        done: () => side.phone.demo.remember === wanted,
      });
    },
  },
  {
    name: 'tap-activity',
    kind: 'tap',
    screen: 'orders',
    next(side) {
      const [label, screen, shows] =
        side.phone.demo.screen === 'orders'
          ? ['Order 2', 'order', /Arrives on Monday/]
          : ['Done', 'orders', /Refresh/];
      return tap(side, { label, shows, done: () => side.phone.demo.screen === screen });
    },
  },
  {
    name: 'tap-compose',
    kind: 'tap',
    screen: 'compose',
    next(side) {
      const [label, destination, shows] =
        side.phone.demo.destination === 'basket'
          ? ['Go to checkout', 'checkout', /Place order/]
          : ['Back to basket', 'basket', /Add apple/];
      return tap(side, { label, shows, done: () => side.phone.demo.destination === destination });
    },
  },
  {
    name: 'tap-form',
    kind: 'tap',
    screen: 'sign-in',
    async arrange(phone) {
      await touch(phone, 'Email');
      // The field keeps the focus and its cursor when the keyboard closes.
      await phone.shell('input text ada; input keyevent BACK');
    },
    next(side) {
      const [label, message] = side.phone.demo.message.startsWith('Wrong')
        ? ['Forgot password', 'Reset link sent']
        : ['Sign in', 'Wrong email or password'];
      const done = (): boolean => side.phone.demo.message === message;
      return tap(side, { label, shows: new RegExp(message), done });
    },
  },
  {
    name: 'tap-nothing',
    kind: 'tap',
    screen: 'orders',
    next: (side) =>
      tap(side, {
        label: 'Refresh',
        shows: /Refresh/,
        verdict: 'unchanged',
        done: oneTouchOn(side.phone, 'refresh'),
      }),
  },
  {
    name: 'game-observe',
    kind: 'observe',
    screen: 'game',
    arrange: toGameMenu,
    next: (side) => look(side, /Arena/),
  },
  {
    name: 'game-tap-scene',
    kind: 'tap',
    screen: 'game',
    arrange: toGameMenu,
    next(side) {
      const [label, screen, shows] =
        side.phone.game.screen === 'menu' ? ['Shop', 'shop', /Coins/] : ['Back', 'menu', /Arena/];
      return tap(side, { label, shows, done: () => side.phone.game.screen === screen });
    },
  },
  {
    name: 'game-tap-animated',
    kind: 'tap',
    screen: 'game',
    async arrange(phone) {
      await toGameMenu(phone);
      await touch(phone, 'gear');
    },
    next(side) {
      const { sound } = side.phone.game;
      const [label, shows] = sound ? ['Sound on', /\n.*Sound off/] : ['Sound off', /\n.*Sound on/];
      return tap(side, { label, shows, done: () => side.phone.game.sound !== sound });
    },
  },
];

/** Brings the phone to the call's screen, and lets the server see it, as an agent would have. */
export async function begin(side: Side, call: Call): Promise<void> {
  side.phone.open(call.screen);
  await call.arrange?.(side.phone);
  if (isOurs(side)) await side.ask('observe');
}
