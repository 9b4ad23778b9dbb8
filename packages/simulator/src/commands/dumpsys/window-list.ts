import type { Display } from '../../system/display.ts';
import type { Phone } from '../../system/phone.ts';
import type { Window, WindowType } from '../../system/window.ts';
import { heightOf, shortString, widthOf, type Rect } from '../../ui/rect.ts';
import { activityName, identityHash, indent, windowName } from './format.ts';

const BAR = 'NOT_FOCUSABLE SPLIT_TOUCH HARDWARE_ACCELERATED DRAWS_SYSTEM_BAR_BACKGROUNDS';

const KINDS: Record<WindowType, { layer: number; gravity: string; flags: string }> = {
  BASE_APPLICATION: {
    layer: 21000,
    gravity: '',
    flags:
      'LAYOUT_IN_SCREEN LAYOUT_INSET_DECOR SPLIT_TOUCH HARDWARE_ACCELERATED DRAWS_SYSTEM_BAR_BACKGROUNDS',
  },
  APPLICATION: {
    layer: 21000,
    gravity: 'CENTER',
    flags: 'DIM_BEHIND SPLIT_TOUCH HARDWARE_ACCELERATED',
  },
  APPLICATION_STARTING: {
    layer: 21000,
    gravity: '',
    flags:
      'NOT_FOCUSABLE NOT_TOUCHABLE LAYOUT_IN_SCREEN LAYOUT_INSET_DECOR ALT_FOCUSABLE_IM HARDWARE_ACCELERATED',
  },
  APPLICATION_PANEL: {
    layer: 21000,
    gravity: 'TOP START CENTER',
    flags: 'NOT_FOCUSABLE SPLIT_TOUCH HARDWARE_ACCELERATED',
  },
  SYSTEM_ALERT: { layer: 121000, gravity: 'CENTER', flags: 'DIM_BEHIND SPLIT_TOUCH' },
  INPUT_METHOD: {
    layer: 131000,
    gravity: 'BOTTOM CENTER_VERTICAL',
    flags: BAR.replace(' ', ' LAYOUT_IN_SCREEN '),
  },
  STATUS_BAR: { layer: 151000, gravity: 'TOP CENTER_VERTICAL', flags: BAR },
  NOTIFICATION_SHADE: { layer: 171000, gravity: 'TOP CENTER_VERTICAL', flags: BAR },
  NAVIGATION_BAR: {
    layer: 241000,
    gravity: 'BOTTOM CENTER_VERTICAL',
    flags: BAR.replace(' ', ' NOT_TOUCH_MODAL '),
  },
  SCREENSHOT: {
    layer: 261000,
    gravity: '',
    flags:
      'NOT_FOCUSABLE NOT_TOUCH_MODAL LAYOUT_IN_SCREEN WATCH_OUTSIDE_TOUCH HARDWARE_ACCELERATED',
  },
};

function attributes(window: Window, frame: Rect): string[] {
  const { type, page, focusable } = window;
  const { gravity, flags } = KINDS[type];
  const geometry =
    type === 'APPLICATION_PANEL'
      ? `(${frame.left},${frame.top})(${widthOf(frame)}x${heightOf(frame)})`
      : `(0,0)(${type === 'APPLICATION' ? 'wrapxwrap' : 'fillxfill'})`;
  const format = type === 'BASE_APPLICATION' ? '' : ' fmt=TRANSLUCENT';
  const actual = focusable ? flags.replace('NOT_FOCUSABLE ', '') : flags;
  return [
    `mAttrs={${geometry}${gravity && ` gr=${gravity}`} sim={adjust=pan} ty=${type}${format}`,
    `  fl=${page?.secure ? actual.replace('SPLIT_TOUCH', 'SECURE SPLIT_TOUCH') : actual}`,
    '  pfl=FIT_INSETS_CONTROLLED',
    '  fitSides=}',
  ];
}

function frames(api: number, frame: Rect, display: Rect): string[] {
  const [own, outer] = [shortString(frame), shortString(display)];
  if (api >= 33)
    return [
      `Frames: parent=${outer} display=${outer} frame=${own} last=${own} insetsChanged=false`,
    ];
  const parents = `Frames: containing=${outer} parent=${outer}`;
  const head =
    api === 30
      ? [parents, `    display=${outer}`, `    content=${own} visible=${own}`]
      : [`${parents} display=${outer}`];
  return [...head, `mFrame=${own} last=${own}`];
}

/** A keyboard's window is larger than its keys: after API 30, nearly the whole display. */
function outerFrame(phone: Phone, display: Display, { type, frame }: Window): Rect {
  if (type !== 'INPUT_METHOD') return frame;
  const top = phone.api === 30 ? frame.top : phone.windows.areas(display).content.top;
  return { ...frame, top, bottom: display.bounds.bottom };
}

function keyboardInsets({ frame: keys, visible }: Window, frame: Rect): string[] {
  const insets = `[0,${(visible ? keys.top : keys.bottom) - frame.top}][0,0]`;
  const region = visible ? `(${keys.left},${keys.top},${frame.right},${frame.bottom})` : '';
  return [
    `mGivenContentInsets=${insets} mGivenVisibleInsets=${insets}`,
    'mTouchableInsets=3 mGivenInsetsPending=false',
    `touchable region=SkRegion(${region})`,
  ];
}

function details(phone: Phone, display: Display, window: Window, windows: Window[]): string[] {
  const { api } = phone;
  const { title, type, owner, visible, activity } = window;
  const frame = outerFrame(phone, display, window);
  const isKeyboard = type === 'INPUT_METHOD';
  const isPanel = type === 'APPLICATION_PANEL';
  const parent = windows.find(
    (other) => other.type === 'BASE_APPLICATION' && other.task === window.task,
  );
  const token = activity
    ? activityName(api, activity)
    : `WindowToken{${identityHash('token', title)} android.os.BinderProxy@${identityHash(title)}}`;
  const rootTask = api >= 36 ? '' : ` rootTaskId=${activity?.taskId ?? 1}`;
  const session = `Session{${identityHash(owner.pid)} ${owner.pid}:u0a${owner.uid}}`;
  const rotation = 'mForceSeamlesslyRotate=false seamlesslyRotate: pending=null';
  const onScreen = `isOnScreen=${visible}`;
  return [
    `mDisplayId=${display.id}${rootTask} mSession=${session} mClient=android.os.BinderProxy@${identityHash(title, type)}`,
    `mOwnerUid=${owner.uid} showForAllUsers=${!activity && !isKeyboard} package=${owner.packageName} appop=NONE`,
    ...attributes(window, frame),
    `Requested w=${widthOf(frame)} h=${heightOf(frame)} mLayoutSeq=42`,
    ...(isPanel ? [`mParentWindow=${windowName(parent)} mLayoutAttached=true`] : []),
    ...(isKeyboard ? ['mIsImWindow=true mIsWallpaper=false mIsFloatingLayer=true'] : []),
    `mBaseLayer=${KINDS[type].layer} mSubLayer=${isPanel ? 1 : 0}    mToken=${token}`,
    ...(activity ? [`mActivityRecord=${token}`] : []),
    `mViewVisibility=${visible ? '0x0' : '0x8'} mHaveFrame=true mObscured=false`,
    ...(isKeyboard
      ? keyboardInsets(window, frame)
      : ['mGivenContentInsets=[0,0][0,0] mGivenVisibleInsets=[0,0][0,0]']),
    `mHasSurface=${visible} isReadyForDisplay()=${visible} mWindowRemovalAllowed=false`,
    ...frames(api, frame, display.bounds),
    ' surface=[0,0][0,0]',
    `WindowStateAnimator{${identityHash('animator', title, type)} ${title}}:`,
    ...(visible
      ? [
          `  mSurface=Surface(name=${title})/@0x${identityHash('surface', title)}`,
          '  Surface: shown=true',
        ]
      : []),
    `  mDrawState=${visible ? 'HAS_DRAWN' : 'NO_SURFACE'}       mLastHidden=${!visible}`,
    // API 33 omits a line break.
    ...(api === 33 ? [`${rotation}    ${onScreen}`] : [rotation, onScreen]),
    `isVisible=${visible}`,
  ];
}

/** `dumpsys window windows`, which names the top display but no focused window. */
export function windowList(phone: Phone): string[] {
  const all = phone.displays.flatMap((display) =>
    phone.windows.all(display).map((window, _index, windows) => ({ display, window, windows })),
  );
  const top = phone.focusedDisplay;
  const target = phone.api === 30 ? 'mInputMethodInputTarget' : 'imeInputTarget';
  return [
    'WINDOW MANAGER WINDOWS (dumpsys window windows)',
    ...all.flatMap(({ display, window, windows }, index) => [
      `  Window #${index} ${windowName(window)}:`,
      ...indent(details(phone, display, window, windows), 4),
    ]),
    '',
    '  mHasPermanentDpad=false',
    `  mTopFocusedDisplayId=${top.id}`,
    `  ${target} in display# ${top.id} ${windowName(phone.windows.focused(top))}`,
    `  mInputMethodWindow=${windowName(all.find(({ window }) => window.type === 'INPUT_METHOD')?.window)}`,
    '  mSystemBooted=true mDisplayEnabled=true',
    `  mDisplayFrozen=false windows=0 client=false apps=0${phone.api >= 35 ? '\n' : ''}  mRotation=${phone.main.rotation}`,
    '  Animation settings: disabled=false window=1.0 transition=1.0 animator=1.0',
  ];
}
