import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { focusedAmong } from '../system/window-manager.ts';
import { accessibleAmong, accessibleRoot, type Window } from '../system/window.ts';
import { heightOf, rect, shortString, widthOf } from '../ui/rect.ts';
import { dumpNode, element, XML_HEADER } from '../ui/xml.ts';

/** The rotation and size are those of `display`, whether or not the window is on it. */
function hierarchy(phone: Phone, window: Window, display: Display, compressed: boolean): string {
  const limit = phone.api >= 34 ? display.bounds : phone.windows.areas(display).usable;
  const nodes = dumpNode(accessibleRoot(window), {
    api: phone.api,
    packageName: window.owner.packageName,
    screen: rect(0, 0, widthOf(limit), heightOf(limit)),
    compressed,
    focusedField: window.task?.current.field,
  });
  return element('hierarchy', { rotation: display.settings.rotation }, nodes);
}

export function dumpWindow(phone: Phone, window: Window, compressed: boolean): string {
  return XML_HEADER + hierarchy(phone, window, phone.main, compressed);
}

function accessibilityType({ type, activity }: Window): string {
  if (type === 'INPUT_METHOD') return 'TYPE_INPUT_METHOD';
  return activity ? 'TYPE_APPLICATION' : 'TYPE_SYSTEM';
}

function dumpDisplay(phone: Phone, display: Display, compressed: boolean): string {
  const visible = phone.windows.visible(display);
  const focused = focusedAmong(visible);
  const windows = accessibleAmong(visible);
  const inner = windows.map((window, index) => {
    const active = window === focused && display === phone.focusedDisplay;
    const attributes = {
      index,
      title: window.type === 'BASE_APPLICATION' ? (window.activity?.app.label ?? '') : '',
      bounds: shortString(window.frame),
      active,
      focused: window === focused,
      'accessibility-focused': false,
      id: 100 * (display.id + 1) + windows.length - index,
      layer: windows.length - 1 - index,
      type: accessibilityType(window),
    };
    return element('window', attributes, hierarchy(phone, window, display, compressed));
  });
  return element('display', { id: display.id }, inner.join(''));
}

export function dumpAllWindows(phone: Phone, compressed: boolean): string {
  const displays = phone.displays.map((display) => dumpDisplay(phone, display, compressed));
  return XML_HEADER + element('displays', {}, displays.join(''));
}
