import { lines, service, type Command } from '../../shell/command.ts';
import type { Display } from '../../system/display.ts';
import type { Phone } from '../../system/phone.ts';
import { heightOf, rect, widthOf } from '../../ui/rect.ts';
import { indent, rectString } from './format.ts';

const stateOf = (display: Display): string => (display.isOn ? 'ON' : 'OFF');

const modesOf = ({ id, panel: { size } }: Display): string =>
  `[{id=${id + 1}, width=${size.width}, height=${size.height}, fps=60.0}]`;

const addressOf = ({ panel }: Display): string =>
  panel.type === 'VIRTUAL'
    ? 'owner com.android.shell (uid 2000)'
    : `address {port=${panel.port}, model=0x${(BigInt(panel.physicalId) >> 8n).toString(16)}}`;

const flagsOf = ({ panel }: Display): string =>
  panel.type === 'VIRTUAL'
    ? panel.mirror
      ? 'FLAG_PRIVATE'
      : 'FLAG_PRESENTATION, FLAG_TRUSTED'
    : 'FLAG_SECURE, FLAG_SUPPORTS_PROTECTED_BUFFERS, FLAG_TRUSTED';

/** The base form describes the panel, and the current one adds rotation and overrides. */
function displayInfo(phone: Phone, display: Display, form: 'base' | 'current'): string {
  const { api } = phone;
  const { id, panel } = display;
  const current = form === 'current';
  const { width, height } = current ? display.size : panel.size;
  const app = current && api < 35 ? phone.windows.areas(display).usable : rect(0, 0, width, height);
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const state = stateOf(display);
  const fields = [
    `"${panel.name}"`,
    // Some versions close the name's quote a second time here.
    `displayId ${id}${api >= 31 && api <= 33 ? '"' : ''}`,
    ...(api >= 31 ? ['displayGroupId 0'] : []),
    flagsOf(display),
    `real ${width} x ${height}`,
    `largest app ${current ? `${long} x ${long}` : `${width} x ${height}`}`,
    `smallest app ${current ? `${short} x ${short}` : `${width} x ${height}`}`,
    `appVsyncOff 1000000, presDeadline 16666666, mode ${id + 1}, defaultMode ${id + 1}`,
    `${api >= 35 ? 'supportedModes' : 'modes'} ${modesOf(display)}`,
    'hdrCapabilities null, minimalPostProcessingSupported false',
    `rotation ${current ? display.rotation : 0}`,
    `state ${state}`,
    ...(api >= 34 ? [`committedState ${state}`] : []),
    `type ${panel.type}`,
    `uniqueId "${display.uniqueId}"`,
    `app ${widthOf(app)} x ${heightOf(app)}`,
    `density ${current ? display.density : panel.density} (${panel.density}.0 x ${panel.density}.0) dpi`,
    `layerStack ${id}, colorMode 0, supportedColorModes [0]`,
    addressOf(display),
    'deviceProductInfo null, removeMode 0',
    ...(api >= 33 ? ['installOrientation ROTATION_0'] : []),
  ];
  return `DisplayInfo{${fields.join(', ')}}`;
}

function viewport(phone: Phone, display: Display): string {
  const { id, panel, rotation, bounds } = display;
  const { width, height } = panel.size;
  const physical = rotation % 2 ? rect(0, 0, height, width) : rect(0, 0, width, height);
  const fields = [
    `type=${panel.type}, valid=true`,
    ...(phone.api >= 31 ? [`isActive=${display.isOn}`] : []),
    `displayId=${id}, uniqueId='${display.uniqueId}'`,
    `physicalPort=${panel.type === 'VIRTUAL' ? 'null' : panel.port}, orientation=${rotation}`,
    `logicalFrame=${rectString(bounds)}, physicalFrame=${rectString(physical)}`,
    `deviceWidth=${physical.right}, deviceHeight=${physical.bottom}`,
  ];
  return `DisplayViewport{${fields.join(', ')}}`;
}

function device(display: Display): string[] {
  const { name, type, size, density, physicalId } = display.panel;
  const fields = [
    `"${name}": uniqueId="${display.uniqueId}", ${size.width} x ${size.height}`,
    `modeId ${display.id + 1}, supportedModes ${modesOf(display)}`,
    `density ${density}, ${density}.0 x ${density}.0 dpi, touch ${type}, rotation 0, type ${type}`,
    addressOf(display),
    `state ${stateOf(display)}`,
    flagsOf(display),
  ];
  return [
    `DisplayDeviceInfo{${fields.join(', ')}}`,
    `  mAdapter=${type === 'VIRTUAL' ? 'Virtual' : 'Local'}DisplayAdapter`,
    `  mUniqueId=${display.uniqueId}`,
    `  mCurrentLayerStack=${display.id}`,
    `  mCurrentOrientation=${display.rotation}`,
    `  mCurrentLayerStackRect=${rectString(display.bounds)}`,
    ...(type === 'VIRTUAL' ? [] : [`  mPhysicalDisplayId=${physicalId}`]),
  ];
}

function logical(phone: Phone, display: Display): string[] {
  return [
    `Display ${display.id}:`,
    `  mDisplayId=${display.id}`,
    ...(phone.api >= 33 ? ['  mIsEnabled=true'] : []),
    `  mLayerStack=${display.id}`,
    '  mHasContent=true',
    '  mDisplayOffset=(0, 0)',
    `  mPrimaryDisplayDevice=${display.panel.name}${phone.api >= 36 ? `(${display.uniqueId})` : ''}`,
    `  mBaseDisplayInfo=${displayInfo(phone, display, 'base')}`,
    `  mOverrideDisplayInfo=${displayInfo(phone, display, 'current')}`,
  ];
}

export function displayManager(phone: Phone): string[] {
  const { displays, api, main } = phone;
  const size = `size=${displays.length}`;
  const states = displays.flatMap((one) => [
    `Display Id=${one.id}`,
    `Display State=${stateOf(one)}`,
  ]);
  return [
    'DISPLAY MANAGER (dumpsys display)',
    '  mSafeMode=false',
    '  mPendingTraversal=false',
    `  mViewports=[${displays.map((display) => viewport(phone, display)).join(', ')}]`,
    `  mStableDisplaySize=Point(${main.panel.size.width}, ${main.panel.size.height})`,
    ...(api >= 31 ? ['', `Display States: ${size}`, ...indent(states)] : []),
    '',
    `Display Devices: ${size}`,
    ...indent(displays.flatMap((display) => device(display))),
    '',
    ...(api >= 31
      ? ['LogicalDisplayMapper:', `  Logical Displays: ${size}`]
      : [`Logical Displays: ${size}`]),
    ...indent(displays.flatMap((display) => logical(phone, display))),
    '',
    'Callbacks: size=0',
  ];
}

/** `dumpsys SurfaceFlinger --display-id`. */
export function displayIds({ displays, api }: Phone): string[] {
  return displays.flatMap(({ panel, uniqueId }, index) => {
    const { physicalId, port, name, type } = panel;
    if (type !== 'VIRTUAL') {
      return `Display ${physicalId} (HWC display ${index}): port=${port} pnpId=SIM displayName="SIM_display_${index}"`;
    }
    return api >= 34
      ? `Display ${physicalId} (Virtual display): displayName="${name}" uniqueId="${uniqueId}"`
      : [];
  });
}

const getDisplays: Command = (_args, { phone, out }) => {
  const list = phone.displays.map(
    (one) => `Display id ${one.id}: ${displayInfo(phone, one, 'current')}`,
  );
  out(lines(['Displays:', ...list]));
  return 0;
};

export const displayService: Command = (args, context) =>
  service(context.phone.api >= 33 ? { 'get-displays': getDisplays } : {})(args, context);
