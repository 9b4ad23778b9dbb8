import type { Display } from '../../system/display.ts';
import type { Phone } from '../../system/phone.ts';
import type { Window } from '../../system/window.ts';
import { exitInfo } from './exits.ts';
import { activityName, taskName } from './format.ts';

function task(api: number, window: Window): string[] {
  const record = activityName(api, window.activity);
  const resumed = api >= 33 ? `topResumedActivity=${record}` : `mResumedActivity: ${record}`;
  return [
    `  * ${taskName(window)}`,
    ...(window.visible ? [`    ${resumed}`] : []),
    `    * Hist ${api >= 33 ? ' ' : ''}#0: ${record}`,
    `      packageName=${window.owner.packageName} processName=${window.owner.packageName}`,
    ...launchLines(window),
    `      state=${window.visible ? 'RESUMED' : 'STOPPED'} finishing=false`,
    '',
  ];
}

function launchLines({ task }: Window): string[] {
  const { launchedFrom: from, createdAt = Date.now() } = task ?? {};
  const ms = Date.now() - createdAt;
  const age = `${ms >= 1000 ? `${Math.floor(ms / 1000)}s` : ''}${ms % 1000}ms`;
  return [
    `      launchedFromUid=${from?.uid ?? 0} launchedFromPackage=${from?.packageName ?? 'null'} launchedFromFeature=null userId=0`,
    `      launchFailed=false launchCount=0 lastLaunchTime=-${age}`,
  ];
}

export function activities(phone: Phone, [part = 'activities', app]: string[]): string[] {
  if (part === 'exit-info') return exitInfo(phone, app);
  if (part !== 'activities') return [`Bad activity command, or no activities match: ${part}`];
  const resumedOn = (display: Display): string =>
    activityName(
      phone.api,
      phone.windows.activities(display).find(({ visible }) => visible)?.activity,
    );
  const top = phone.focusedDisplay;
  return [
    'ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)',
    ...[top, ...phone.displays.filter((display) => display !== top)].flatMap((display) => [
      `Display #${display.id} (activities from top to bottom):`,
      ...phone.windows.activities(display).flatMap((window) => task(phone.api, window)),
      '  Resumed activities in task display areas (from top to bottom):',
      ...(resumedOn(display) === 'null' ? [] : [`    Resumed: ${resumedOn(display)}`]),
      '',
    ]),
    `  ResumedActivity: ${resumedOn(top)}`,
  ];
}
