import type { Phone } from '../../system/phone.ts';
import { KEYBOARD_APP } from '../../system/window.ts';

export function inputMethod(phone: Phone): string[] {
  const display = phone.displays.find((one) =>
    phone.windows.visible(one).some(({ type }) => type === 'INPUT_METHOD'),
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
