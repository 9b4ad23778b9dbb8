import type { Phone } from '../../system/phone.ts';
import { KEYBOARD_APP } from '../../system/window.ts';
import { visibleWindows } from '../../system/windows.ts';

export function inputMethod(phone: Phone): string[] {
  const display = phone.displays.find((one) =>
    visibleWindows(phone, one).some(({ type }) => type === 'INPUT_METHOD'),
  );
  const shown = display !== undefined;
  return [
    'Current Input Method Manager state:',
    `  mCurMethodId=${KEYBOARD_APP.packageName}/.LatinIME`,
    `  mCurTokenDisplayId=${display?.id ?? 0}`,
    `  mImeWindowVis=${shown ? 3 : 0}`,
    phone.api >= 34
      ? `  mInputShown=${shown}`
      : `  mShowRequested=${shown} mShowExplicitlyRequested=false mShowForced=false mInputShown=${shown}`,
    `  mSystemReady=true mInteractive=${!phone.faults.screenOff}`,
  ];
}
