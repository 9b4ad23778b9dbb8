import { sleep } from '@thumbwright/core';
import { bad } from '../problems.ts';
import { parseJson } from '../flow/values.ts';
import { isRecord, textOf } from '../project/text.ts';
import type { StepContext } from '../run/step.ts';
import type { Args } from '../run/types.ts';
import type { Keyword } from './keyword.ts';

const isPage = (app: string): boolean => /^[a-z][\w+-]*:/i.test(app);
const withoutActivity = (app: string): string => (isPage(app) ? app : app.replace(/\/.*/s, ''));

async function launch(step: StepContext, app: string | undefined, how: Args): Promise<void> {
  if (app === undefined) return step.note('the config names no app, so the screen stays as it is');
  await step.send('launch_app', { app, ...how });
  step.lane.app = withoutActivity(app);
}

/** The one that was launched last, or else the config's. */
function currentApp({ lane, project }: StepContext): string | undefined {
  return lane.app ?? (project.config.app && withoutActivity(project.config.app));
}

async function stop(step: StepContext, app = currentApp(step)): Promise<void> {
  if (app === undefined) step.note('no app was launched, so none was stopped');
  else await step.send('stop_app', { app });
}

export const APP: Keyword[] = [
  {
    name: 'Launch App',
    signature: 'app_identifier? app_activity? event_name? * restart=true display?',
    about: "Start an app or open a page afresh; by default the config's.",
    run(args, step) {
      const [app, activity] = [args.optional('app_identifier'), args.optional('app_activity')];
      const named = app && activity ? `${app}/${activity}` : app;
      return launch(step, named ?? step.project.config.app, args.pick('restart', 'display'));
    },
  },
  {
    name: 'Launch Other App',
    signature: 'app_name event_name? * display?',
    about: 'Bring an app to the front as it is.',
    async run(args, step) {
      await step.send('launch_app', { app: args.text('app_name'), ...args.pick('display') });
    },
  },
  {
    name: 'Start Appium Session',
    signature: 'event_name?',
    about: "Start the config's app.",
    run: (_, step) => launch(step, step.project.config.app, { restart: true }),
  },
  {
    name: 'Initialise Setup',
    signature: '',
    about: 'Nothing to do: the driver opens before the first case.',
    offDevice: true,
    run: () => undefined,
  },
  {
    name: 'Close And Terminate App',
    signature: '',
    about: 'Stop what Launch App started.',
    run: (_, step) => stop(step),
  },
  {
    name: 'Force Terminate App',
    signature: 'app_name? event_name?',
    about: 'Stop an app; by default what Launch App started.',
    run: (args, step) => stop(step, args.optional('app_name')),
  },
  {
    name: 'Get App Version',
    signature: 'app_package? * variable?',
    about: "Read an app's version.",
    offDevice: true,
    async run(args, step) {
      const app = args.optional('app_package') ?? currentApp(step);
      if (app === undefined) throw bad('no app was launched or named', 'Give its package.');
      const { data } = await step.send('inspect_app', { app });
      step.give(textOf(data.versionName), args);
    },
  },
  {
    name: 'Get Driver Session Id',
    signature: '* variable?',
    about: "Give the device's or the session's id.",
    offDevice: true,
    run: (args, step) => step.give(step.lane.device, args),
  },
  {
    name: 'Execute Script',
    signature: 'script_or_json event_name? * variable?',
    about: 'Run JavaScript in a page, or an Appium command: {"script": "…", "args": {…}}.',
    check: (_, checker) => checker.host.checkScript(),
    async run(args, step) {
      step.host.checkScript();
      const text = args.text('script_or_json');
      const json = parseJson(text);
      const { script, args: given = [] } = isRecord(json) ? json : { script: text };
      const { data } = await step.send('execute_script', { script, args: [given].flat() });
      step.give(textOf(data.result), args);
    },
  },
  {
    name: 'Sleep',
    signature: 'duration',
    about: 'Pause, in seconds.',
    offDevice: true,
    run: (args, step) => sleep(args.milliseconds('duration'), step.signal),
  },
];
