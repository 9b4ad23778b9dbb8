// Writes the calls that go to an app or the system, and not to the screen.
import { parseExtra } from '@thumbwright/core';
import { MASK } from '@thumbwright/policy';
import type { Args } from '../../device.ts';
import type { Assets } from '../../export/assets.ts';
import { extrasOf, keyOf, toolCallOf } from '../../export/tool-calls.ts';
import type { StepKind, TraceStep } from '../../export/trace-step.ts';
import { allLiteral, command, literal, type Written } from './yaml.ts';

const PACKAGE = /^[a-zA-Z]\w*(\.[a-zA-Z]\w*)+$/;
const ORIENTATIONS: Record<string, string> = {
  0: 'PORTRAIT',
  90: 'LANDSCAPE_LEFT',
  180: 'UPSIDE_DOWN',
  270: 'LANDSCAPE_RIGHT',
};

export const callTool = (tool: string, args: Args): Written => command('callTool', { tool, args });

/** The package that a call launched. Older traces have only the name that it was given. */
export function launchedBy({ tool, app, args }: TraceStep): string | undefined {
  const name = app ?? String(args.app).replace(/\/.*/, '');
  return tool === 'launch_app' && PACKAGE.test(name) ? name : undefined;
}

/** `flowApp` is the header's, which a command need not repeat. Throws NotReplayable. */
export function systemCommands(
  step: TraceStep,
  flowApp: string,
  assets: Assets,
): { commands: Written[]; kind: StepKind } {
  const appId = (app: unknown): unknown => (app === flowApp ? undefined : app);
  if (step.tool === 'stop_app') {
    const app = /^stopped (\S+)$/.exec(step.summary ?? '')?.[1] ?? String(step.args.app);
    const stop = PACKAGE.test(app)
      ? command('stopApp', { appId: appId(app) }, 'appId')
      : callTool('stop_app', { app: literal(app) });
    return { commands: [stop], kind: 'action' };
  }
  const launch = launchApp(step, appId, assets);
  if (launch) return { commands: [launch], kind: 'launch' };
  const { tool, args, kind, hasVariables } = toolCallOf(step, assets);
  const own = hasVariables ? args : allLiteral(args);
  return { commands: inMaestro(tool, own, appId) ?? [callTool(tool, own)], kind };
}

/** Undefined for a launch that Maestro cannot make: of an activity or a URL, or on another display. */
function launchApp(
  step: TraceStep,
  appId: (app: unknown) => unknown,
  assets: Assets,
): Written | undefined {
  const { args, display } = step;
  const app = launchedBy(step);
  const extras = extrasOf(args);
  // Maestro goes by the YAML value, so a variable is always a text, and no number is a float or a small long.
  const fits = ([name, value]: [string, string]): boolean =>
    !name.includes('${') &&
    !/:(long|float)$/.test(name) &&
    !(value.includes(MASK) && /:(int|bool)$/.test(name));
  if (app === undefined || /[/:]/.test(String(args.app)) || display || !extras.every(fits))
    return undefined;
  const given = extras.map(([name, text]) => {
    const { key, type, value } = parseExtra(`${name}=${text}`);
    if (value.includes(MASK)) return [key, assets.secret(keyOf(name))];
    return [key, type === 'string' ? literal(value) : JSON.parse(value)];
  });
  return command('launchApp', {
    appId: appId(app),
    clearState: args.clear === true || undefined,
    stopApp: args.restart === true || args.clear === true ? undefined : false,
    // Without this, Maestro grants every permission, and the prompts that were recorded never come.
    permissions: {},
    arguments: given.length > 0 ? Object.fromEntries(given) : undefined,
  });
}

function inMaestro(
  tool: string,
  args: Args,
  appId: (app: unknown) => unknown,
): Written[] | undefined {
  const only = (...names: string[]): boolean =>
    Object.keys(args).every((name) => names.includes(name));
  if (tool === 'clear_app' && only('app'))
    return [command('clearState', { appId: appId(args.app) }, 'appId')];
  if (tool === 'open_link' && only('url', 'timeout_ms')) return [{ openLink: args.url }];
  if (tool === 'set_permission' && only('app', 'permission', 'action')) {
    const name = String(args.permission);
    const full = name.includes('.') ? name : `android.permission.${name.toUpperCase()}`;
    const permissions = { [full]: args.action === 'revoke' ? 'deny' : 'allow' };
    return [command('setPermissions', { appId: appId(args.app), permissions })];
  }
  if (tool !== 'configure_device') return undefined;
  const commands = Object.entries(args).map(([name, value]) => condition(name, value));
  return commands.every((each) => each !== undefined) ? commands : undefined;
}

/** `portrait` and `landscape` are left to the tool, since Maestro's names count turns from a tablet's own way up. */
function condition(name: string, value: unknown): Written | undefined {
  if (name === 'dark_mode') return { setDarkMode: value ? 'enabled' : 'disabled' };
  const orientation = name === 'rotation' && ORIENTATIONS[String(value)];
  if (orientation) return { setOrientation: orientation };
  const [latitude, longitude, more] = String(value).split(',').map(Number);
  const isPair = Number.isFinite(latitude) && Number.isFinite(longitude) && more === undefined;
  return name === 'location' && isPair ? { setLocation: { latitude, longitude } } : undefined;
}
