// A screen that changes by itself, and the calls that are made on it.
import type { SimulatedDevice, TouchEvent } from '@thumbwright/simulator';
import { defineScreen, type App } from '../../packages/simulator/src/apps/app.ts';
import { button, column, listRow, text } from '../../packages/simulator/src/ui/widgets.ts';
import type { SeededRandom } from '../seeded-random.ts';
import { isInput } from './faults.ts';
import { pressing, type CallContext, type PlannedCall } from './planned-call.ts';

const ROWS = 4;
const ROW_PX = 56;
const STATUS_BAR_PX = 24;
/** A change as one of these arrives is still to be seen: in a tree, or else in a frame. */
const TREE_READ = /^(uiautomator|agent read)/;
const ANY_READ = /^(uiautomator|agent read|screencap|dumpsys window)/;

interface State {
  /** The number of the top row. It goes up as rows leave, which shows in the pixels. */
  first: number;
  /** These two change no pixel. */
  memo: number;
  canPay: boolean;
}

export class LiveScreen {
  state: State = { first: 1, memo: 1, canPay: true };
  /** What the client was last told: the state, and the refs of controls by what they stood for. */
  told = { state: this.state, refs: new Map<string, string>() };
  readonly #app: App = {
    packageName: 'dev.thumbwright.live',
    activity: '.MainActivity',
    label: 'Live',
    uid: 10290,
    color: 0x2457c5,
    screens: [defineScreen('guests', {}, () => ({ content: this.#content() }))],
  };

  isShown(phone: SimulatedDevice): boolean {
    return phone.foreground() === this.#app.packageName;
  }

  show(phone: SimulatedDevice): void {
    if (this.isShown(phone)) return;
    phone.phone.tasks.launch(this.#app, 0);
    phone.phone.tasks.transitions.finish(0);
  }

  change(random: SeededRandom, inPixels: boolean): void {
    const { first, memo, canPay } = this.state;
    const silent = random.oneIn(2) ? { memo: memo + 1 } : { canPay: !canPay };
    this.state = { ...this.state, ...(inPixels ? { first: first + 1 } : silent) };
  }

  #content(): ReturnType<typeof column> {
    const { first, memo, canPay } = this.state;
    const press = (): void => undefined;
    const rows = Array.from({ length: ROWS }, (_, at) =>
      listRow([text(`Guest ${first + at}`), button('Remove', press, { width: 110, height: 24 })]),
    );
    const archive = { text: undefined, description: `Archive memo ${memo}`, drawnText: 'x' };
    const pay = { disabled: !canPay, background: 0x2457c5, color: 0xffffff };
    return column([...rows, button('', press, archive), button('Pay', press, pay)]);
  }
}

/** Lets the screen change before the call, during it, or not at all. */
export function onLiveScreen(context: CallContext): PlannedCall {
  const { phone, random, known, count } = context;
  const { live } = known;
  live.show(phone);
  const inPixels = random.oneIn(2);
  const change = (): void => {
    live.change(random, inPixels);
    count(`screen changed by itself, ${inPixels ? 'in' : 'not in'} pixels`);
  };
  const when = random.pick(['before', 'before', 'during', 'never']);
  if (when === 'before') change();
  const planned = random.pick([observe, observe, wait, tap, tap])(context, live.state);

  // Nobody can answer for a change that comes after the last look, so none is made then.
  let due = when === 'during' ? 1 + random.below(inPixels ? 6 : 1) : Infinity;
  const onRequest = (request: string): void => {
    if (isInput(request)) due = Infinity;
    if ((inPixels ? ANY_READ : TREE_READ).test(request) && --due === 0) change();
  };
  return { ...planned, onRequest, changesByItself: true };
}

function observe({ known: { live } }: CallContext, atStart: State): PlannedCall {
  const untrue = (reply: string): string | false => {
    const memo = /^(e\d+) .*"Archive memo (\d+)"/m.exec(reply);
    const rows = [...reply.matchAll(/"Guest (\d+)".*\n(e\d+) button "Remove"/g)];
    // A reply that owns up to having no tree claims nothing about the screen.
    if (!memo && /^note: .*\b[A-Z]+_[A-Z]+\b/m.test(reply)) return false;
    const state = {
      first: Number(rows[0]?.[1]),
      memo: Number(memo?.[2]),
      canPay: !/"Pay".* disabled/.test(reply),
    };
    const refs = rows.map(([, guest, ref = '']) => [`Guest ${guest}`, ref] as const);
    live.told = { state, refs: new Map([...refs, [`memo ${state.memo}`, memo?.[1] ?? '']]) };
    const real = [atStart, live.state].map((each) => JSON.stringify(each));
    return !real.includes(JSON.stringify(state)) && `the screen is ${real[1]}`;
  };
  return { tool: 'observe', args: {}, untrue };
}

function wait({ random, known: { live } }: CallContext, atStart: State): PlannedCall {
  const memo = random.pick([live.told.state.memo, atStart.memo]);
  const guest = random.pick([live.told.state.first, atStart.first + ROWS - 1]);
  const [target, state, holds] = random.pick<[string, string, (state: State) => boolean]>([
    ['Pay', 'enabled', (now) => now.canPay],
    ['Pay', 'disabled', (now) => !now.canPay],
    [`Archive memo ${memo}`, 'visible', (now) => now.memo === memo],
    [`Archive memo ${memo}`, 'gone', (now) => now.memo !== memo],
    [`Guest ${guest}`, 'visible', (now) => guest >= now.first],
    [`Guest ${guest}`, 'gone', (now) => guest < now.first],
  ]);
  const untrue = (): string | false => !holds(atStart) && !holds(live.state) && 'it never held';
  return { tool: 'wait_for', args: { target, state, timeout_ms: 0 }, untrue };
}

function tap({ random, known: { live } }: CallContext): PlannedCall {
  const { state, refs } = live.told;
  const reply = random.pick(['diff', 'none']);
  const byRef = random.oneIn(2);
  if (random.oneIn(3)) {
    const label = `Archive memo ${state.memo}`;
    const target = (byRef && refs.get(`memo ${state.memo}`)) || label;
    return pressing('tap', { target, reply }, [(touch) => touch.text === label]);
  }
  const guest = state.first + random.below(ROWS);
  const target = (byRef && refs.get(`Guest ${guest}`)) || `Guest ${guest} >> Remove`;
  const isOnRow = ({ text: label, y }: TouchEvent): boolean =>
    label === 'Remove' && live.state.first + Math.floor((y - STATUS_BAR_PX) / ROW_PX) === guest;
  return pressing('tap', { target, reply }, [isOnRow]);
}
