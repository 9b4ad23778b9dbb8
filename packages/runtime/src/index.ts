export { parseArgs } from './arguments.ts';
export { Catalogue, type ToolListing } from './catalogue.ts';
export {
  ACTION_ARGS,
  actionTool,
  DEVICE_ARG,
  deviceTool,
  displayTool,
  flag,
  hostTool,
  jsonObject,
  lengthMs,
  nth,
  target,
  timeoutMs,
  whole,
} from './define.ts';
export { Dispatcher } from './dispatcher.ts';
export { ClipboardOwners } from './gate/clipboard-owners.ts';
export { changesDevice } from './gate/offer.ts';
export type { AskPerson, Policy } from './gate/policy.ts';
export { openSimulator, simulatedDevice, simulatedScrcpy } from './host/connection.ts';
export { Host, type OpenOptions } from './host/host.ts';
export { approvalsIn } from './host/policy.ts';
export { start, type Running, type Saved } from './host/start.ts';
export { INSTRUCTIONS } from './instructions.ts';
export { occupantOf, socketFor } from './leases/device-lock.ts';
export { actionLine, bare, eventLines, noteLine } from './render/action.ts';
export { dataOf, type Reply } from './render/reply.ts';
export { ARTIFACT_URI, type Artifact } from './session/artifacts.ts';
export type { Attached, Opener } from './session/devices.ts';
export { PublishedElements, type PublishedScreen } from './session/published-elements.ts';
export { artifactsIn, Session } from './session/session.ts';
export type { Step } from './session/trace.ts';
export type {
  Args,
  ArgsOf,
  Call,
  Context,
  DeviceContext,
  DeviceTool,
  HealRequest,
  Profile,
  Progress,
  Report,
  Resource,
  ShownScreen,
  Tool,
} from './tool.ts';
