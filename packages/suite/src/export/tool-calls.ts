// The calls that a test repeats by naming their tool, whatever its format.
import { looksSecret, MASK, splitExtra } from '@thumbwright/policy';
import type { Args } from '../device.ts';
import type { Assets } from './assets.ts';
import { isSessionBound, NotReplayable } from './targets.ts';
import type { StepKind, TracedCall } from './trace-step.ts';

export interface ToolCall {
  tool: string;
  args: Args;
  kind: StepKind;
  title: string;
  /** Each `${…}` in its texts is a secret's variable. */
  hasVariables: boolean;
}

/** What happens to a phone, as opposed to what is done with an emulator. */
const EMULATOR_EVENTS = ['sms', 'call', 'hang_up', 'fingerprint'];
const ACTION_ARGS = ['device', 'confirm', 'expect', 'expect_absent', 'reply', 'ask', 'wait_ms'];

/** Throws NotReplayable. */
export function toolCallOf({ tool, args }: TracedCall, assets: Assets): ToolCall {
  switch (tool) {
    case 'compare_screenshot':
      return comparison(args, assets);
    case 'audit_layout': {
      const { clean, draw: _, ...own } = args;
      if (clean !== true) throw new NotReplayable('it did not find the screen clean');
      return { ...call(tool, own, 'check'), title: 'a clean layout' };
    }
    case 'open_link':
      return call(tool, args, 'action');
    case 'launch_app':
    case 'send_broadcast':
      return withExtras(tool, args, assets);
    case 'emulator':
      if (EMULATOR_EVENTS.includes(String(args.action))) return call(tool, args, 'action');
      throw new NotReplayable('it is no step of a test');
    case 'install_app':
    case 'clear_app':
    case 'set_permission':
      return call(tool, args, 'set-up');
    case 'push_file':
      // The file is there from the run before.
      return call(tool, { ...args, replace: true }, 'set-up');
    case 'configure_device':
      // A condition ends with its case.
      return call(tool, { ...args, keep: undefined }, 'set-up');
    case 'app_data':
      return seed(args, assets);
    default:
      throw new NotReplayable('no step of a test stands for it');
  }
}

export function extrasOf({ extras }: Args): [name: string, value: string][] {
  return Array.isArray(extras) ? extras.map(String).map(splitExtra) : [];
}

/** The last part of an extra's name, without its type: `com.example.PIN:int` gives `PIN`. */
export const keyOf = (name: string): string => name.replace(/^.*\.|:\w+$/g, '');

function comparison({ matched, ...args }: Args, assets: Assets): ToolCall {
  if (matched !== true)
    throw new NotReplayable('it is not known to have compared anything; call it again for that');
  const regions = [args.crop, args.masks].flat().filter((each) => typeof each === 'string');
  if (regions.some(isSessionBound))
    throw new NotReplayable('its crop or a mask is a ref or a part of a screenshot');
  const target = (text: unknown): string => assets.target(String(text));
  const crop = args.crop === undefined ? undefined : target(args.crop);
  const masks = Array.isArray(args.masks) ? args.masks.map(target) : undefined;
  const title = String(args.baseline);
  return {
    ...call('compare_screenshot', { ...args, update: undefined, crop, masks }, 'check'),
    title,
  };
}

function withExtras(tool: string, args: Args, assets: Assets): ToolCall {
  const kind = tool === 'launch_app' ? 'launch' : 'action';
  if (!extrasOf(args).some(([, value]) => value.includes(MASK))) return call(tool, args, kind);
  refusePlaceholders(args);
  const extras = extrasOf(args).map(
    ([name, value]) => `${name}=${value.includes(MASK) ? assets.secret(keyOf(name)) : value}`,
  );
  return { ...call(tool, { ...args, extras }, kind), hasVariables: true };
}

/** A value or a statement becomes a variable if it looks secret, or if only the masked trace is left. */
function seed(args: Args, assets: Assets): ToolCall {
  const place = [args.file, args.key].filter((each) => typeof each === 'string').join(' ');
  const name = ['value', 'sql'].find((each) => {
    const text = args[each];
    return typeof text === 'string' && (text.includes(MASK) || looksSecret(place, text));
  });
  if (name === undefined) return call('app_data', args, 'set-up');
  refusePlaceholders(args);
  const secret = assets.secret(typeof args.key === 'string' ? args.key : name);
  return { ...call('app_data', { ...args, [name]: secret }, 'set-up'), hasVariables: true };
}

function refusePlaceholders(args: Args): void {
  if (JSON.stringify(args).includes('${'))
    throw new NotReplayable('it holds both a secret and text that reads as a variable');
}

function call(tool: string, given: Args, kind: StepKind): ToolCall {
  const own = Object.entries(given).filter(
    ([name, value]) => value !== undefined && !ACTION_ARGS.includes(name),
  );
  const args = Object.fromEntries(own);
  if (JSON.stringify(args).includes(MASK)) throw new NotReplayable('the trace hides a part of it');
  return { tool, args, kind, title: tool.replaceAll('_', ' '), hasVariables: false };
}
