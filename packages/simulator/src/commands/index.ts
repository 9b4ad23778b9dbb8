import { displayService } from './dumpsys/display.ts';
import { option, simulateLatency, type Command } from '../shell/command.ts';
import { am, monkey } from './am.ts';
import { appProcess } from './app-process.ts';
import { appops } from './appops.ts';
import { content } from './comms.ts';
import { connectivity, wifi } from './connectivity.ts';
import { date, echo, id, sleep } from './coreutils.ts';
import { dumpsys } from './dumpsys/index.ts';
import { cat, grep, head, ls, mkdir, mv, rm, stat } from './files.ts';
import { find } from './find.ts';
import { getevent } from './input-devices.ts';
import { input } from './input.ts';
import { locale } from './locale.ts';
import { location } from './location.ts';
import { logcat } from './logcat.ts';
import { mediaContent } from './media.ts';
import { pm } from './pm.ts';
import { kill, pidof, ps } from './processes.ts';
import { getprop, settings, uimode } from './properties.ts';
import { runAs } from './run-as.ts';
import { screencap } from './screencap.ts';
import { screenrecord } from './screenrecord.ts';
import { statusbar } from './statusbar.ts';
import { gzip, md5sum, split } from './toybox.ts';
import { uiautomator } from './uiautomator.ts';
import { wm } from './wm.ts';

/** The services that `cmd` reaches, each with the API level that first has it. */
const SERVICES = new Map<string, [Command, number]>([
  ['activity', [am, 30]],
  ['appops', [appops, 30]],
  ['connectivity', [connectivity, 30]],
  ['display', [displayService, 30]],
  ['input', [input, 31]],
  ['locale', [locale, 33]],
  ['location', [location, 30]],
  ['package', [pm, 30]],
  ['settings', [settings, 30]],
  ['statusbar', [statusbar, 30]],
  ['uimode', [uimode, 30]],
  ['wifi', [wifi, 30]],
  ['window', [wm, 30]],
]);

const cmd: Command = ([name = '', ...args], context) => {
  const [service, since = 0] = SERVICES.get(name) ?? [];
  if (service && context.phone.api >= since) return service(args, context);
  context.err(
    service ? 'No shell command implementation.\n' : `cmd: Can't find service: ${name}\n`,
  );
  return service ? 0 : 20;
};

/** A program that calls into a system service. */
function viaService(command: Command): Command {
  return async (args, context) => {
    await simulateLatency(context, context.phone.timings.serviceMs);
    return command(args, context);
  };
}

/** One of toybox's programs that scripts chain, so that the time to start each adds up. */
function tool(command: Command): Command {
  return async (args, context) => {
    await simulateLatency(context, context.phone.timings.toolMs);
    return command(args, context);
  };
}

/** Every program on the device. */
export const COMMANDS = new Map<string, Command>(
  Object.entries<Command>({
    am: viaService(am),
    app_process: appProcess,
    appops: viaService(appops),
    cat: tool(cat),
    cmd: viaService(cmd),
    content: (args, context) =>
      (option(args, '--uri')?.startsWith('content://media') ? mediaContent : content)(
        args,
        context,
      ),
    date,
    dumpsys,
    echo,
    false: () => 1,
    find: tool(find),
    getevent,
    getprop,
    grep,
    gzip: tool(gzip),
    head,
    id,
    input,
    kill,
    logcat,
    ls,
    md5sum: tool(md5sum),
    mkdir: tool(mkdir),
    monkey,
    pidof,
    pm: viaService(pm),
    ps,
    mv,
    rm: tool(rm),
    'run-as': tool(runAs),
    screencap,
    screenrecord,
    settings: viaService(settings),
    sleep,
    split: tool(split),
    stat: tool(stat),
    true: () => 0,
    uiautomator,
    wm: viaService(wm),
  }),
);
