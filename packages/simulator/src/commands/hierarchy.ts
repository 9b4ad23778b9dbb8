import type { ListedWindow } from '../system/accessibility.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import type { Window } from '../system/window.ts';
import { heightOf, rect, shortString, widthOf } from '../ui/rect.ts';
import { dumpNode, element, XML_HEADER } from '../ui/xml.ts';

export interface DumpRequest {
  phone: Phone;
  compressed: boolean;
  signal: AbortSignal;
}

/** The rotation and size are those of `display`, whether or not the window is on it. */
async function hierarchy(
  { phone, compressed, signal }: DumpRequest,
  { window, isVisibleToUser }: Pick<ListedWindow, 'window'> & Partial<ListedWindow>,
  display: Display,
): Promise<string | undefined> {
  const root = await phone.accessibility.queryRoot(window, signal);
  if (!root) return undefined;
  const limit = phone.api >= 34 ? display.bounds : phone.windows.areas(display).usable;
  const nodes = dumpNode(root, {
    api: phone.api,
    packageName: window.owner.packageName,
    screen: rect(0, 0, widthOf(limit), heightOf(limit)),
    compressed,
    focusedField: window.task?.current.field,
    isVisibleToUser,
  });
  return element('hierarchy', { rotation: display.rotation }, nodes);
}

/** A plain dump does not track windows, so it keeps the nodes under the keyboard. */
export async function dumpWindow(
  request: DumpRequest,
  window: Window,
): Promise<string | undefined> {
  const xml = await hierarchy(request, { window }, request.phone.main);
  return xml && XML_HEADER + xml;
}

function accessibilityType({ type, activity }: Window): string {
  if (type === 'INPUT_METHOD') return 'TYPE_INPUT_METHOD';
  return activity ? 'TYPE_APPLICATION' : 'TYPE_SYSTEM';
}

async function dumpDisplay(request: DumpRequest, display: Display): Promise<string> {
  const { phone } = request;
  const windows = phone.accessibility.windows(display);
  let inner = '';
  for (const [index, listed] of windows.entries()) {
    const { window, focused } = listed;
    const active = focused && display === phone.focusedDisplay;
    const attributes = {
      index,
      title: window.type === 'BASE_APPLICATION' ? (window.activity?.app.label ?? '') : '',
      bounds: shortString(window.frame),
      active,
      focused,
      'accessibility-focused': false,
      id: 100 * (display.id + 1) + windows.length - index,
      layer: windows.length - 1 - index,
      type: accessibilityType(window),
    };
    inner += element('window', attributes, (await hierarchy(request, listed, display)) ?? '');
  }
  return element('display', { id: display.id }, inner);
}

export async function dumpAllWindows(request: DumpRequest): Promise<string> {
  // Accessibility does not track a private virtual display.
  const tracked = request.phone.displays.filter(({ panel }) => !panel.mirror);
  const displays = await Promise.all(tracked.map((display) => dumpDisplay(request, display)));
  return XML_HEADER + element('displays', {}, displays.join(''));
}
