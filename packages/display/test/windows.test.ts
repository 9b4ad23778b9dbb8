import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseWindows } from '@thumbwright/display';

const FULL = '[0,0][1080,2400]';
const ACTIVITY = 'ActivityRecord{1 u0 com.shop/.Cart t4}';

interface Spec {
  title: string;
  type: string;
  flags?: string;
  frame?: string;
  owner?: string;
  display?: number;
  visible?: boolean;
  more?: string;
}

const app: Spec = {
  title: 'com.shop/com.shop.Cart',
  type: 'BASE_APPLICATION',
  flags: 'LAYOUT_IN_SCREEN',
  owner: 'com.shop',
  more: `mActivityRecord=${ACTIVITY}`,
};
const statusBar: Spec = { title: 'StatusBar', type: 'STATUS_BAR', frame: '[0,0][1080,74]' };
const shade: Spec = { title: 'NotificationShade', type: '2040' };
const keyboard: Spec = { title: 'InputMethod', type: 'INPUT_METHOD', frame: '[0,74][1080,2400]' };
const region = (rects: string) => `touchable region=SkRegion(${rects})`;

const list = (specs: Spec[]) =>
  specs
    .map(
      (spec, index) => `  Window #${index} Window{a${index} u0 ${spec.title}}:
    mDisplayId=${spec.display ?? 0} mSession=Session{1 2:u0a1}
    mOwnerUid=10100 package=${spec.owner ?? 'com.android.systemui'} appop=NONE
    mAttrs={(0,0)(fillxfill) ty=${spec.type} fmt=TRANSLUCENT
      fl=${spec.flags ?? 'NOT_FOCUSABLE'}
      pfl=NO_MOVE_ANIMATION}
    ${spec.more ?? ''}
    Frames: parent=${FULL} display=${FULL} frame=${spec.frame ?? FULL} last=${FULL}
    isVisible=${spec.visible ?? true}
`,
    )
    .join('');

const content = (focus: string, more = '') => `  Display: mDisplayId=0
    init=1080x2400 420dpi cur=1080x2400 app=1080x2400
  mCurrentFocus=${focus}
  mFocusedApp=${ACTIVITY}
  ${more}
`;

function state(specs: Spec[], focus = app, more = '') {
  const name = `Window{a${specs.indexOf(focus)} u0 ${focus.title}}`;
  return parseWindows(content(name, more), list(specs))[0]!;
}

const covers = (...args: Parameters<typeof state>) =>
  state(...args).covers.map(({ kind, bounds }) => `${kind} ${Object.values(bounds).join()}`);

test('the keyboard covers its keys, not its frame', () => {
  const open = { ...keyboard, more: region('(0,1500,1080,2400)') };
  expect(state([open, app]).keyboard).toBe(true);
  expect(covers([open, app])).toEqual(['keyboard 0,1500,1080,2400']);
  const floating = { ...keyboard, more: region('(200,900,900,1400)(0,2274,1080,2400)') };
  expect(covers([floating, app])).toEqual([
    'keyboard 200,900,900,1400',
    'keyboard 0,2274,1080,2400',
  ]);
});

test('a keyboard with no region falls back to its content inset, then to the inset source', () => {
  const inset = { ...keyboard, more: 'mGivenContentInsets=[0,1426][0,0]' };
  expect(covers([inset, app])).toEqual(['keyboard 0,1500,1080,2400']);
  const source =
    'InsetsSource id=3 type=ime frame=[0,1517][1080,2400] visibleFrame=[0,1517][1080,2400] visible=true flags=';
  expect(covers([keyboard, app], app, source)).toEqual(['keyboard 0,1517,1080,2400']);
  expect(parseWindows(content('null', source), '')[0]?.keyboard).toBe(true);
  expect(covers([keyboard, app])).toEqual([]);
});

test('a keyboard that takes no touches is not open', () => {
  expect(state([{ ...keyboard, more: region('') }, app]).keyboard).toBe(false);
});

test('bars hidden by immersive mode cover nothing', () => {
  expect(covers([statusBar, app])).toEqual(['bar 0,0,1080,74']);
  expect(covers([{ ...statusBar, visible: false }, app])).toEqual([]);
  const hidden = 'InsetsSource type=ITYPE_STATUS_BAR frame=[0,0][1080,74] visible=false';
  expect(covers([statusBar, app], app, hidden)).toEqual([]);
});

test('a gesture bar known only from its inset lets taps through', () => {
  const insets = `InsetsSource id=1 type=navigationBars frame=[0,2337][1080,2400] visible=true
    InsetsSource id=6 type=tappableElement frame=[0,0][0,0] visible=true`;
  expect(parseWindows(content('null', insets), '')[0]?.covers).toEqual([]);
});

test('a heads-up covers its region and a collapsed shade does not', () => {
  const headsUp = { ...shade, more: region('(0,0,1080,380)') };
  expect(covers([headsUp, statusBar, app])).toEqual(['window 0,0,1080,380', 'bar 0,0,1080,74']);
  const collapsed = { ...shade, more: region('(0,0,1080,74)(480,74,625,168)') };
  expect(covers([collapsed, statusBar, app])).toEqual(['bar 0,0,1080,74']);
});

test('only touchable windows over the focused one cover it', () => {
  const head = { title: 'Head', type: 'APPLICATION_OVERLAY', frame: '[1000,300][1150,450]' };
  expect(covers([head, app])).toEqual(['window 1000,300,1080,450']);
  expect(covers([app, head])).toEqual([]);
  expect(covers([{ ...head, flags: 'NOT_FOCUSABLE NOT_TOUCHABLE' }, app])).toEqual([]);
  expect(covers([{ ...head, frame: '[0,74][1080,2337]' }, app])).toEqual([]);
  expect(covers([{ ...head, more: 'pfl=IS_ROUNDED_CORNERS_OVERLAY' }, app])).toEqual([]);
});

test('types and flags may be numbers', () => {
  const overlay = { title: 'Tint', type: '2038', flags: '1000118', frame: '[0,0][500,500]' };
  const dialog = { ...app, type: '2', flags: '81812100' };
  expect(state([overlay, dialog, app], dialog)).toMatchObject({
    dialog: true,
    secure: true,
    covers: [],
  });
});

test('a secure window counts only while it is visible', () => {
  const bank = { ...app, flags: 'SECURE LAYOUT_IN_SCREEN' };
  expect(state([bank], bank).secure).toBe(true);
  expect(state([app, { ...bank, visible: false }]).secure).toBe(false);
});

test('under the shade or an ANR dialog, the activity in front is still named', () => {
  const open = { ...shade, flags: 'ALT_FOCUSABLE_IM' };
  expect(state([open, statusBar, app], open, 'isKeyguardShowing=true')).toMatchObject({
    app: 'com.android.systemui',
    activity: 'com.shop.Cart',
    dialog: false,
    locked: true,
    covers: [],
  });
  const title = 'Application Not Responding: com.shop';
  const anr = { title, type: 'SYSTEM_ERROR', flags: 'DIM_BEHIND', owner: 'android' };
  const expected = { app: 'android', activity: 'com.shop.Cart', dialog: true };
  expect(state([anr, app], anr)).toMatchObject(expected);
  expect(parseWindows(content(`Window{1 u0 ${title}}`), '')).toMatchObject([expected]);
});

test('a popup belongs to the app behind it, even with no window list', () => {
  expect(parseWindows(content('Window{1 u0 PopupWindow:5a3c}'), '')).toMatchObject([
    { app: 'com.shop', activity: '.Cart', dialog: true },
  ]);
});

test('a display without the focus still names its app', () => {
  const windows = `${list([app, { ...app, owner: 'com.map', display: 2 }])}  mTopFocusedDisplayId=2`;
  expect(parseWindows(content('null'), windows)).toMatchObject([
    { display: 0, focused: false, app: 'com.shop' },
    { display: 2, focused: true, app: 'com.map' },
  ]);
});

test('a dump cut anywhere yields no cover but the true ones', async () => {
  const windows = list([statusBar, { ...keyboard, more: region('(0,1500,1080,2400)') }, app]);
  const displays = content(`Window{a2 u0 ${app.title}}`);
  const whole = parseWindows(displays, windows)[0]!.covers;
  await fc.assert(
    fc.property(fc.nat(windows.length), (length) => {
      const [cut] = parseWindows(displays, windows.slice(0, length));
      expect(whole).toEqual(expect.arrayContaining(cut!.covers));
    }),
  );
});

test('activities side by side are panes, and those behind or over another are not', () => {
  const left = { ...app, frame: '[0,0][400,2400]' };
  const right = { ...app, title: 'com.shop/com.shop.Item', frame: '[400,0][1080,2400]' };
  expect(state([statusBar, right, left], right).panes).toEqual([
    { left: 400, top: 0, right: 1080, bottom: 2400 },
    { left: 0, top: 0, right: 400, bottom: 2400 },
  ]);
  const others: Spec[] = [
    { ...left, visible: false },
    { ...left, display: 2 },
    // Picture-in-picture takes no focus.
    { ...left, flags: 'NOT_FOCUSABLE' },
    { ...left, type: 'APPLICATION' },
    app,
  ];
  for (const other of others) expect(state([right, other], right).panes).toBeUndefined();
});
