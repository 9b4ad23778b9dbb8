import { componentOf } from '../apps/app.ts';
import { chooser } from '../apps/chooser.ts';
import { consumeFault } from '../faults.ts';
import {
  fail,
  illegalArgument,
  javaInteger,
  lines,
  option,
  securityException,
  service,
  simulateLatency,
  type Command,
} from '../shell/command.ts';
import { startupTrace } from '../system/crashes.ts';
import { backStackEntry, topActivity } from '../system/tasks.ts';
import { PROCESS_COMMANDS } from './am-process.ts';
import { broadcast } from './broadcast.ts';
import { commsAppFor, deliverComms } from './comms.ts';
import {
  describeIntent,
  longComponent,
  parseExtras,
  parseIntent,
  resolve,
  withoutExtras,
} from './intent.ts';
import { deliverLink } from './links.ts';

const start: Command = async (args, context) => {
  const { phone, out } = context;
  const { tasks } = phone;
  if (phone.api < 33 && args.includes('--ed')) throw illegalArgument('Unknown option: --ed');
  const intent = parseIntent(args);
  const options = withoutExtras(args);
  const wait = options.includes('-W');
  const report = wait ? out : context.err;
  const display = javaInteger(option(options, '--display') ?? '0');
  const [first = commsAppFor(intent), second] = resolve(intent, phone);
  const app = second && intent.data !== undefined ? chooser : first;
  // The chooser keeps no history, so it ends when another activity comes to the front.
  if (app && tasks.all.some((one) => one.app === chooser)) tasks.forceStop(chooser.packageName);

  if (app && options.includes('-S')) {
    out(`Stopping: ${app.packageName}\n`);
    tasks.forceStop(app.packageName);
  }
  out(`Starting: ${describeIntent(intent)}\n`);
  const flagged = describeIntent(intent, '0x10000000');
  if (!app) {
    report(
      intent.component
        ? `Error type 3\nError: Activity class {${longComponent(intent.component)}} does not exist.\n`
        : `Error: Activity not started, unable to resolve ${flagged}\n`,
    );
    return phone.api >= 35 ? 1 : 0;
  }
  if (!phone.display(display)) {
    const denial = `starting ${flagged} from null (pid=2999, uid=2000) with launchDisplayId=${display}`;
    throw securityException(`Permission Denial: ${denial}`);
  }

  const running = tasks.find(app.packageName);
  const wasOnTop = running !== undefined && tasks.top(app.fixed ? 0 : display) === running;
  const task = tasks.launch(app, display);
  // An activity that is only brought forward never sees the intent's extras.
  const created = !running || options.includes('--activity-clear-task');
  if (created) task.extras = app === chooser ? { link: intent.data ?? '' } : parseExtras(args);
  if (created && running) {
    if (wasOnTop) tasks.leave(task, 'activity');
    Object.assign(task, { history: [], current: backStackEntry(app.screens[0]) });
  }
  deliverComms(phone, task, intent, args);
  deliverLink(tasks, task, intent);
  if (created) app.onCreate?.(tasks.hostOf(task));
  if (consumeFault(phone.faults, 'crashOnStart')) tasks.hostOf(task).crash(startupTrace(app));
  if (!created) {
    const reason = wasOnTop
      ? 'intent has been delivered to currently running top-most instance.'
      : 'its current task has been brought to the front';
    report(`Warning: Activity not started, ${reason}\n`);
  }
  if (!wait) return 0;
  // The wait ends at the activity's first frame, before its animation does.
  const waitMs = Math.ceil(tasks.transitions.msUntilWindow(task.display));
  await simulateLatency(context, waitMs);
  const warm = created ? 'WARM' : wasOnTop ? 'UNKNOWN (0)' : 'HOT';
  const time = waitMs || (running ? 0 : 212);
  out(
    lines([
      'Status: ok',
      `LaunchState: ${running ? warm : 'COLD'}`,
      `Activity: ${componentOf({ ...app, activity: topActivity(task) })}`,
      `TotalTime: ${time}`,
      `WaitTime: ${time + 6}`,
      'Complete',
    ]),
  );
  return 0;
};

export const am = service({
  start,
  'start-activity': start,
  broadcast,
  ...PROCESS_COMMANDS,
  'get-current-user'(_args, { out }) {
    out('0\n');
    return 0;
  },
  'force-stop'(args, { phone }) {
    const packageName = args.at(-1);
    if (packageName === undefined) throw illegalArgument('Argument expected after "force-stop"');
    if (!phone.tasks.find(packageName)?.app.protected) phone.tasks.forceStop(packageName);
    return 0;
  },
});

export const monkey: Command = (args, { phone, out }) => {
  const category = option(args, '-c') ?? 'android.intent.category.LAUNCHER';
  const [app] = resolve({ packageName: option(args, '-p'), category }, phone);
  out(lines(args.map((arg) => `  bash arg: ${arg}`)));
  if (!app) return fail(out, 252, '** No activities found to run, monkey aborted.');
  phone.tasks.launch(app, 0);
  // When it exits, monkey turns auto-rotate on.
  phone.main.freeRotation();
  out('Events injected: 1\n');
  return 0;
};
