import { consumeFault } from '../faults.ts';
import { fail, simulateLatency, type Command } from '../shell/command.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';

// These timings are published ones, scaled to 1080x2400.
const RAW_MS = 390;
const PNG_MS = 1220;

const WARNING =
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the ' +
  'first display found, however this default is not guaranteed to be consistent across captures. ' +
  'A display id should be specified.\n' +
  'A display ID can be specified with the [-d display-id] option.\n' +
  'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n';

function displayFor(phone: Phone, id: string): Display | undefined {
  return phone.displays.find(({ panel }) => {
    // Up to API 31 a layer stack, which equals the logical id, also names a display.
    if (phone.api <= 31 && String(panel.id) === id) return true;
    return panel.physicalId === id && (panel.type !== 'VIRTUAL' || phone.api >= 34);
  });
}

export const screencap: Command = async (args, context) => {
  const { phone, out, err } = context;
  let png = false;
  let id: string | undefined;
  let path: string | undefined;
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '-p') png = true;
    else if (arg.startsWith('-d')) id = arg.slice(2) || rest.shift();
    else if (!arg.startsWith('-')) path = arg;
    else return fail(err, 1, 'usage: screencap [-hp] [-d display-id] [FILENAME]');
  }
  png ||= path?.endsWith('.png') ?? false;

  const panels = phone.displays.filter(({ panel }) => panel.type !== 'VIRTUAL');
  if (id === undefined && panels.length > 1 && phone.api >= 35) err(WARNING);
  const display = id === undefined ? phone.main : displayFor(phone, id);
  if (!display) {
    if (phone.api >= 34) err(`Failed to take screenshot. Display Id '${id}' is not valid.\n`);
    if (phone.api >= 35) err('Capturing failed.\n');
    return 1;
  }
  // Later versions black the window out instead.
  if (phone.api <= 33 && phone.windows.visible(display).some(({ page }) => page?.secure)) {
    const message = 'FB is protected: PERMISSION_DENIED';
    phone.log.add({ level: 'W', tag: 'SurfaceFlinger', pid: 431, message });
    return 1;
  }

  const frame = phone.screenCapture.capture(display);
  const [whole] = await Promise.all([
    png ? frame.png() : frame.raw(),
    simulateLatency(context, png ? PNG_MS : RAW_MS),
  ]);
  const image = consumeFault(phone.faults, 'screencapTruncated')
    ? whole.subarray(0, whole.length >> 1)
    : whole;
  if (path === undefined) out(image);
  else if (!phone.files.write(path, image)) {
    return fail(err, 1, `Error opening file: ${path} (Read-only file system)`);
  }
  return 0;
};
