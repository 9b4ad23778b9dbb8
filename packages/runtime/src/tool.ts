import type { Android } from '@thumbwright/android';
import type { Device, MeteredVision } from '@thumbwright/device';
import type { HostRoot } from '@thumbwright/policy';
import type { z } from 'zod';
import type { Policy } from './gate/policy.ts';
import type { Args, Report } from './report.ts';
import type { SessionSettings } from './session/options.ts';
import type { DeviceState } from './session/saved.ts';
import type { Session } from './session/session.ts';

export type Shape = Record<string, z.ZodType>;
export type ArgsOf<S extends Shape> = z.output<z.ZodObject<S>>;

/** A call whose arguments have been checked. */
export interface Call {
  tool: Tool;
  args: Args;
}

/** Overrides the session and the setting for one call. `fallbacks` are other targets for the same thing. */
export type HealRequest = false | { fallbacks: readonly string[] };

/** How far a long call has come. `done` counts up to `total`. */
export type Progress = (done: number, total: number, message: string) => void;

/** Work on a device that no client can name, as the policy and the trace know it. */
export interface Operation extends Pick<
  DeviceTool,
  'name' | 'effect' | 'apps' | 'irreversible' | 'onlyWatches'
> {
  /** Default: the session's device. */
  device?: string;
  /** For the trace and the audit log. */
  args?: Args;
  /** In place of the call's, for a clean-up that must run after a cancel too. */
  signal?: AbortSignal;
}

export interface Context {
  session: Session;
  settings: SessionSettings;
  signal: AbortSignal;
  android: () => Promise<Android>;
  /** It may be called as often as is handy, and whether or not anyone listens. */
  progress: Progress;
  /** Every path on this machine that a call names goes through its `readable` or `writable`. */
  hostRoot: HostRoot;
  reach: Policy['reach'];
  /** Absent without a vision provider. */
  vision?: MeteredVision;
  /** For tools made of steps, which go back in through the dispatcher. */
  prepare: (tool: string, args: Args) => Call;
  run: (
    call: Call,
    options?: Pick<Context, 'onSend'> & { signal?: AbortSignal; heal?: HealRequest },
  ) => Promise<Report>;
  /** Runs work that is no tool on a device, under the same lease, policy and trace. It rejects on failure. */
  onDevice: <T>(operation: Operation, work: (context: DeviceContext) => Promise<T>) => Promise<T>;
  /** Called when an action's input is about to go out. It may refuse it, so await it. */
  onSend?: (display: number) => void | Promise<void>;
}

export interface DeviceContext extends Context {
  device: Device;
  /** What this session knows of the device. */
  state: DeviceState;
}

interface Described<S extends Shape> {
  name: string;
  description: string;
  /**
   * `read` changes nothing, `input` touches or types, `change` alters the device in another way, and
   * `local` writes only on this machine.
   */
  effect: 'read' | 'input' | 'change' | 'local';
  /** Whether these arguments make a tool that reads change the device. The call is then a `change`. */
  changes?(args: ArgsOf<S>): boolean;
  args: S;
  /** On a rig it is offered only to operators, or never. */
  onRig?: 'operators' | 'never';
  /** Refuses arguments that do not go together, before anything runs. */
  check?(args: ArgsOf<S>): void;
  /** Refuses arguments that the policy could never allow. Only the gate calls it. */
  permit?(args: ArgsOf<S>, policy: Policy): void;
  /** Completes "This would …", when that cannot be undone and so needs approval. */
  irreversible?(args: ArgsOf<S>, policy: Policy): string | undefined;
  /** The arguments as a request for approval may hold them, if they have secrets. */
  previewed?(args: ArgsOf<S>): Args;
  /** The packages that the call names, for the operator's allowlist. `[]` means any app. */
  apps?(args: ArgsOf<S>): string[] | undefined;
  /** The input only leaves an app or lets go, so the allowlist does not ask which is in front. */
  anyAppInFront?(args: ArgsOf<S>): boolean;
  /** Targets that lie in arguments of another type than `target`, for `--no-points`. */
  targets?(args: ArgsOf<S>): string[];
  /** Names the job that the call collects, in place of running. */
  job?(args: ArgsOf<S>): string | undefined;
  /** The arguments as the trace may hold them. */
  traced?(args: ArgsOf<S>, report: Report): Args;
  /** The arguments as an export may hold them, if `traced` masks more. They are kept only in memory. */
  exported?(args: ArgsOf<S>): Args;
}

export interface HostTool<S extends Shape = Shape> extends Described<S> {
  onDevice?: false;
  run(args: ArgsOf<S>, context: Context): Promise<Report>;
}

/** Whether an irreversible call needs approval on this device. */
export type Exemption =
  /** It needs none. The reason goes into the audit log. */
  | { reason: string }
  /** It does. `preview` replaces that of `irreversible`, and `hint` says how to need none next time. */
  | { preview: string; hint: string };

export interface DeviceTool<S extends Shape = Shape> extends Described<S> {
  onDevice: true;
  /** It takes `expect` and `reply`, and whatever a profile adds to every action. */
  isAction?: boolean;
  /** It watches for a while and reads no tree, so the agent's other processes need not wait for it. */
  onlyWatches?: boolean;
  /** It is refused while the clipboard may hold what another token left there. */
  usesClipboard?: boolean;
  /** Refuses what this device cannot do, so that a batch fails before its first step. */
  checkOn?(args: ArgsOf<S>, device: Device): void;
  /** Asked before approval is, for a call that is `irreversible`. It may only read the device. */
  exemption?(args: ArgsOf<S>, context: DeviceContext): Promise<Exemption>;
  run(args: ArgsOf<S>, context: DeviceContext): Promise<Report>;
}

export type Tool = HostTool | DeviceTool;

/** Something that a client reads by its URI. The reply to `call` is its content. */
export interface Resource {
  uri: string;
  name: string;
  description: string;
  mimeType: string;
  call: Call;
}

export interface Profile {
  name: string;
  tools: Tool[];
  resources?: Resource[];
  /** Adds to each action of every profile. */
  extendAction?: (action: DeviceTool) => DeviceTool;
}

/** A profile that could be turned on. One that is off need not be loaded, and gives only names. */
export type AvailableProfile = Profile | { name: string; toolNames: readonly string[] };
