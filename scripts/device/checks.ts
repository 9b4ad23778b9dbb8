// The checks that leave a device as they found it, but for the app in front.
import type { Check, Trial } from './trial.ts';

export interface Subject {
  app: string;
  /** Something in that app that is safe to tap, and changes its screen. Without it, the app is scrolled. */
  tap?: string;
}

interface Inspected {
  backends: { capability: string; backend: string }[];
}

const changes: Check<{ verdict: string }> = {
  fault: ({ data }) =>
    !/^(changed|unsettled)$/.test(data.verdict) && `the screen is ${data.verdict}`,
};

export async function checkBackend(trial: Trial, subject: Subject): Promise<void> {
  const { backend } = trial;
  if (backend === 'scrcpy' && !(await trial.check('start_stream', {}, { optional: true }))) return;
  await trial.check('configure_device', { wake: true }, { name: 'wake' });
  await trial.check('launch_app', { app: subject.app, restart: true });
  await checkDisplays(trial);
  await checkInput(trial, subject);
  await trial.check('read_logs', { since: 'all', lines: 5 });
  await trial.check('get_crashes', {});
  // Plain adb would have done all of the above in the place of a backend that is broken.
  await trial.check<Inspected>(
    'inspect_device',
    {},
    {
      name: 'still on this backend',
      fault: ({ data }) =>
        data.backends.some((each) => each.capability === 'input' && each.backend !== backend) &&
        'input fell back; thumbwright doctor says why',
    },
  );
  if (backend === 'scrcpy') await trial.check('stop_stream', {});
}

async function checkDisplays(trial: Trial): Promise<void> {
  type Listed = { displays: { id: number; on: boolean; virtual: boolean }[] };
  const { displays = [] } = (await trial.check<Listed>('list_displays', {})) ?? {};
  for (const { id: display, virtual } of displays.filter(({ on }) => on)) {
    const reads = (name: string): Check<{ elements: unknown[] }> => ({
      name,
      optional: display !== 0,
      // Another display may well be blank.
      fault: ({ data }) => display === 0 && data.elements.length === 0 && 'nothing was read',
    });
    await trial.check('observe', { display, source: 'tree' }, reads('observe the tree'));
    if (virtual) continue;
    await trial.check('screenshot', { display, mode: 'ramp' });
    await trial.check('observe', { display, source: 'pixels' }, reads('observe by OCR'));
    await trial.check('touch', { display, action: 'down', target: '50%,50%' }, { name: 'hold' });
    await trial.check('touch', { display, action: 'cancel', reply: 'none' }, { name: 'let go' });
    if (trial.backend === 'adb')
      await trial.check('record_screen', { display, seconds: 2 }, { optional: true });
  }
}

async function checkInput(trial: Trial, { app, tap }: Subject): Promise<void> {
  // Android 11 cannot cancel a touch, so the one before may have pressed something.
  await trial.check('launch_app', { app, restart: true });
  if (tap === undefined) await trial.check('swipe', { direction: 'up' }, changes);
  else await trial.check('tap', { target: tap }, changes);
  if (trial.backend !== 'adb') {
    await trial.check('gesture', { kind: 'pinch', scale: 1.5 }, { name: 'two fingers' });
    await trial.check('clipboard', {}, { name: 'read the clipboard' });
  }
  await trial.check('press_key', { key: 'HOME' }, changes);
}
