// The checks that leave a device as they found it, but for the app in front.
import type { Check, DeviceChecker } from './checker.ts';

export interface CheckOptions {
  app: string;
  /** Something in that app that is safe to tap, and changes its screen. Without it, the app is scrolled. */
  tap?: string;
  scrcpy?: string;
}

interface Inspected {
  backends: { capability: string; backend: string }[];
}

const changes: Check<{ verdict: string }> = {
  fault: ({ data }) =>
    !/^(changed|unsettled)$/.test(data.verdict) && `the screen is ${data.verdict}`,
};

export async function checkBackend(checker: DeviceChecker, subject: CheckOptions): Promise<void> {
  const { backend } = checker;
  // Whoever names a scrcpy wants that backend tried, so it may not be skipped.
  const optional = subject.scrcpy === undefined;
  if (backend === 'scrcpy' && !(await checker.check('start_stream', {}, { optional }))) return;
  await checker.check('configure_device', { wake: true }, { name: 'wake' });
  await checker.check('launch_app', { app: subject.app, restart: true });
  await checkDisplays(checker);
  await checkInput(checker, subject);
  await checker.check('read_logs', { since: 'all', lines: 5 });
  await checker.check('get_crashes', {});
  // Plain adb would have done all of the above in the place of a backend that is broken.
  await checker.check<Inspected>(
    'inspect_device',
    {},
    {
      name: 'still on this backend',
      fault: ({ data }) =>
        data.backends.some((each) => each.capability === 'input' && each.backend !== backend) &&
        'input fell back; thumbwright doctor says why',
    },
  );
  if (backend === 'scrcpy') await checker.check('stop_stream', {});
}

async function checkDisplays(checker: DeviceChecker): Promise<void> {
  type Listed = { displays: { id: number; on: boolean; virtual: boolean }[] };
  const { displays = [] } = (await checker.check<Listed>('list_displays', {})) ?? {};
  for (const { id: display, virtual } of displays.filter(({ on }) => on)) {
    const reads = (name: string): Check<{ elements: unknown[] }> => ({
      name,
      optional: display !== 0,
      // Another display may well be blank.
      fault: ({ data }) => display === 0 && data.elements.length === 0 && 'nothing was read',
    });
    await checker.check('observe', { display, source: 'tree' }, reads('observe the tree'));
    if (virtual) continue;
    await checker.check('screenshot', { display, mode: 'ramp' });
    await checker.check('observe', { display, source: 'pixels' }, reads('observe by OCR'));
    await checker.check('touch', { display, action: 'down', target: '50%,50%' }, { name: 'hold' });
    await checker.check('touch', { display, action: 'cancel', reply: 'none' }, { name: 'let go' });
    if (checker.backend === 'adb')
      await checker.check('record_screen', { display, seconds: 2 }, { optional: true });
  }
}

async function checkInput(checker: DeviceChecker, { app, tap }: CheckOptions): Promise<void> {
  // Android 11 cannot cancel a touch, so the one before may have pressed something.
  await checker.check('launch_app', { app, restart: true });
  if (tap === undefined) await checker.check('swipe', { direction: 'up' }, changes);
  else await checker.check('tap', { target: tap }, changes);
  if (checker.backend !== 'adb') {
    await checker.check('gesture', { kind: 'pinch', scale: 1.5 }, { name: 'two fingers' });
    await checker.check('clipboard', {}, { name: 'read the clipboard' });
  }
  await checker.check('press_key', { key: 'HOME' }, changes);
}
