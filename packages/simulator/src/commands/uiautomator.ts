import { consumeFault } from '../faults.ts';
import { fail, pause, simulateLatency, type Command, type Context } from '../shell/command.ts';
import type { Phone } from '../system/phone.ts';
import { decodeDump } from '../system/recording.ts';
import { dumpAllWindows, dumpWindow } from './hierarchy.ts';

/** A dump takes a JVM start, then a second without accessibility events. */
const DUMP_MS = 1400;
const IDLE_TIMEOUT_MS = 10_000;
const IDLE_POLL_MS = 100;

const USAGE =
  'Usage: uiautomator <subcommand> [options]\n\ndump: creates an XML dump of current UI hierarchy';
const STATUS = 'UI hierchary dumped to: ';

async function becomesIdle(context: Context): Promise<boolean> {
  const deadline = performance.now() + IDLE_TIMEOUT_MS;
  await simulateLatency(context, DUMP_MS);
  while (!context.phone.windows.isIdle()) {
    if (performance.now() >= deadline) return false;
    await pause(context, IDLE_POLL_MS);
  }
  return true;
}

/** Returns the dump's XML, or undefined when there is no root node. */
function readScreen(phone: Phone, args: string[]): Buffer | undefined {
  if (consumeFault(phone.faults, 'dumpNullRoot')) return undefined;
  const compressed = args.includes('--compressed');
  const window = phone.windows.focused(phone.focusedDisplay);
  if (phone.playback && window?.activity) return phone.playback.current.dump;
  if (args.includes('--windows')) return Buffer.from(dumpAllWindows(phone, compressed));
  return window && Buffer.from(dumpWindow(phone, window, compressed));
}

/** Every failure here exits with 0 and leaves the file of an earlier dump in place. */
async function dump(args: string[], context: Context): Promise<void> {
  const { phone, out, err, tty } = context;
  const { faults } = phone;
  const path = args.findLast((arg) => !arg.startsWith('-')) ?? '/sdcard/window_dump.xml';
  if (!(await becomesIdle(context))) return err('ERROR: could not get idle state.\n');
  let xml = readScreen(phone, args);
  if (!xml) return err('ERROR: null root node returned by UiTestAutomationBridge.\n');
  if (consumeFault(faults, 'dumpTruncated')) xml = xml.subarray(0, xml.length >> 1);

  const lost =
    consumeFault(faults, 'dumpWriteFails') ||
    (args.includes('--windows') && consumeFault(faults, 'windowsDumpEmpty'));
  if (!lost && path !== '/dev/tty') phone.files.write(path, xml);
  else if (!lost && tty) {
    tty(xml);
    // Some recordings were captured with their status line.
    const recorded = decodeDump(xml).trimEnd();
    if (recorded.endsWith(STATUS + path)) return;
  }
  out(`${STATUS}${path}\n`);
}

export const uiautomator: Command = async ([name, ...args], context) => {
  const { phone, err } = context;
  if (name !== 'dump') return fail(err, 0, USAGE);
  if (phone.automationBusy || consumeFault(phone.faults, 'dumpBusy')) {
    const cause =
      'UiAutomationService android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@7c0ffee';
    const message = `FATAL EXCEPTION: main\nPID: 2999\njava.lang.IllegalStateException: ${cause}already registered!`;
    const fatal = { level: 'E', tag: 'AndroidRuntime', buffer: 'crash' };
    phone.log.add({ pid: 2999, uid: 2000, ...fatal, message });
    return fail(err, 137, 'Killed ');
  }
  phone.automationBusy = true;
  try {
    await dump(args, context);
    return 0;
  } finally {
    phone.automationBusy = false;
  }
};
