import type { Display } from '../../system/display.ts';
import type { Phone } from '../../system/phone.ts';
import { focusedAmong } from '../../system/window-manager.ts';
import type { Window } from '../../system/window.ts';
import { heightOf, NOWHERE, shortString, widthOf } from '../../ui/rect.ts';
import { activityName, indent, taskName, windowName } from './format.ts';

const INSETS = [
  { window: 'STATUS_BAR', before34: 'ITYPE_STATUS_BAR', name: 'id=5a1e0000 type=statusBars' },
  {
    window: 'NAVIGATION_BAR',
    before34: 'ITYPE_NAVIGATION_BAR',
    name: 'id=7b2c0001 type=navigationBars',
  },
  { window: 'INPUT_METHOD', before34: 'ITYPE_IME', name: 'id=3 type=ime' },
];

function insetsSources(api: number, display: Display, windows: Window[]): string[] {
  return INSETS.flatMap((source) => {
    const window = windows.find(({ type }) => type === source.window);
    if (!window) return [];
    const { visible, type } = window;
    const frame =
      type === 'INPUT_METHOD' ? { ...window.frame, bottom: display.bounds.bottom } : window.frame;
    const name = api >= 34 ? source.name : `type=${source.before34}`;
    return `InsetsSource ${name} frame=${shortString(visible ? frame : NOWHERE)} visible=${visible}`;
  });
}

function sizes(phone: Phone, display: Display): string {
  const { panel, unrotatedSize: base, size, density } = display;
  const app = phone.api >= 35 ? display.bounds : phone.windows.areas(display).usable;
  const initial = `${panel.size.width}x${panel.size.height} ${panel.density}dpi`;
  const override = `${base.width}x${base.height} ${density}dpi`;
  const [short, long] = [Math.min(base.width, base.height), Math.max(base.width, base.height)];
  return [
    `init=${initial}`,
    ...(phone.api >= 33 ? ['mMinSizeOfResizeableTaskDp=220'] : []),
    ...(override === initial ? [] : [`base=${override}`]),
    `cur=${size.width}x${size.height} app=${widthOf(app)}x${heightOf(app)}`,
    `rng=${short}x${short}-${long}x${long}`,
  ].join(' ');
}

function displayContent(phone: Phone, display: Display): string[] {
  const { api } = phone;
  const { rotation, settings } = display;
  const windows = phone.windows.all(display);
  const tasks = phone.windows.activities(display);
  const on = display.isOn;
  const count =
    api >= 33 ? ' (organized)' : ` ${api === 30 ? 'stacks' : 'rootTasks'}=${tasks.length}`;
  return [
    `Display: mDisplayId=${display.id}${count}`,
    `  ${sizes(phone, display)}`,
    '  deferred=false mLayoutNeeded=false',
    '',
    'mLayoutSeq=42',
    `mCurrentFocus=${windowName(focusedAmong(windows))}`,
    `mFocusedApp=${activityName(api, tasks[0]?.activity)}`,
    '',
    'Task display areas in top down Z order:',
    '  TaskDisplayArea DefaultTaskDisplayArea',
    '    Application tokens in top down Z order:',
    ...tasks.flatMap((window) => [
      `    * ${taskName(window)}`,
      `      bounds=${shortString(display.bounds)}`,
      `      * ${activityName(api, window.activity)}`,
    ]),
    '',
    `DisplayFrames w=${display.size.width} h=${display.size.height} r=${rotation}`,
    '',
    'DisplayPolicy',
    `  mAwake=${on} mScreenOnEarly=${on} mScreenOnFully=${on}`,
    `  isKeyguardShowing=${display === phone.main && phone.faults.locked}`,
    '',
    'DisplayRotation',
    `  mRotation=${rotation} mDeferredRotationPauseCount=0`,
    `  mUserRotationMode=USER_ROTATION_${settings.rotationLocked ? 'LOCKED' : 'FREE'} mUserRotation=ROTATION_${settings.rotation * 90}`,
    '',
    'WindowInsetsStateController',
    '  InsetsState',
    ...indent(insetsSources(api, display, windows), 4),
    '',
  ];
}

/** Displays come bottom first, so the first `mCurrentFocus` need not be the one that gets keys. */
export function windowDisplays(phone: Phone): string[] {
  const top = phone.focusedDisplay;
  const ordered = [...phone.displays.filter((display) => display !== top).reverse(), top];
  return [
    'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
    ...indent(ordered.flatMap((display) => displayContent(phone, display))),
  ];
}

export function windowPolicy({ faults }: Phone): string[] {
  return [
    'WINDOW MANAGER POLICY STATE (dumpsys window policy)',
    '    KeyguardServiceDelegate',
    `      showing=${faults.locked}`,
    '      secure=false',
    `      screenState=SCREEN_STATE_${faults.screenOff ? 'OFF' : 'ON'}`,
    '',
  ];
}
