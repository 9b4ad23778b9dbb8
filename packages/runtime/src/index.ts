export { prepareCall } from './arguments.ts';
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
export { answerRequest, describeAnswer } from './gate/approval.ts';
export { recordPersonInput } from './gate/person-input.ts';
export { checkApp } from './gate/apps.ts';
export { ClipboardOwners } from './gate/clipboard-owners.ts';
export { changesDevice } from './gate/effects.ts';
export { isListed } from './gate/apps.ts';
export type { AskPerson, Policy } from './gate/policy.ts';
export { openSimulator, simulatedDevice, simulatedScrcpy } from './host/connection.ts';
export { Host, profilesWanted, type HostOptions, type OpenOptions } from './host/host.ts';
export { createPolicy } from './host/policy.ts';
export { start, type Running, type Saved } from './host/start.ts';
export { instructionsFor, TARGET_HELP } from './instructions.ts';
export { occupantOf, socketFor } from './leases/device-lock.ts';
export { actionLine, bare, eventLines, noteLine } from './render/action.ts';
export type { Reply } from './render/reply.ts';
export type { Args, Report, ShownScreen } from './report.ts';
export { ARTIFACT_URI, artifactsIn, type Artifact } from './session/artifacts.ts';
export { withoutAppMessages } from './session/app-messages.ts';
export type { Drivers } from './session/options.ts';
export { PublishedElements, type PublishedScreen } from './session/published-elements.ts';
export { emptySession, isSavedSession, type SavedSession } from './session/saved.ts';
export { isNamedSecret, secretAreasOn } from './session/secret-areas.ts';
export {
  isSessionRunning,
  linesOf,
  readStoredSteps,
  readTraceScreen,
  storedTraces,
  type StoredStep,
  type StoredTrace,
} from './session/stored-traces.ts';
export type { ListedDevice, Session } from './session/session.ts';
export type { Step } from './session/trace.ts';
export { Borrower } from './sharing/borrower.ts';
export { lendDevices } from './sharing/lender.ts';
export { repositoryOf } from './sharing/project.ts';
export { findOwnServer, type ServerEntry } from './sharing/servers.ts';
export { takeCommandTurn } from './sharing/turns.ts';
export type {
  ArgsOf,
  AvailableProfile,
  Call,
  Context,
  DeviceContext,
  DeviceTool,
  Exemption,
  HealRequest,
  Profile,
  Progress,
  Resource,
  Shape,
  Tool,
} from './tool.ts';
