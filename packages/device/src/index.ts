export { checkLaunch, type LaunchOptions } from './actions/app.ts';
export { checkGamepad, type GamepadInput } from './actions/gamepad.ts';
export type { Gesture, GestureOptions } from './actions/gesture.ts';
export { checkKey, type KeyOptions } from './actions/key.ts';
export type { PerformCallback, PerformResult } from './actions/plan.ts';
export {
  ActionError,
  type ActionOptions,
  type ActionResult,
  type CallOptions,
  type Expectation,
} from './actions/result.ts';
export { checkSwipe, type SwipeOptions } from './actions/swipe.ts';
export type { TapOptions } from './actions/tap.ts';
export { checkTouch, type TouchAction, type TouchOptions } from './actions/touch.ts';
export type { TypeOptions } from './actions/type.ts';
export type { Verdict } from './actions/verdict.ts';
export { auditScreen, isClean, type Audit } from './audit/audit.ts';
export { inspectScreen, type AuditedScreen, type AuditRequest } from './audit/inspect-screen.ts';
export {
  Device,
  type DeviceOptions,
  type Finger,
  type ObserveOptions,
  type SavedTemplate,
  type WaitOptions,
  type WaitResult,
} from './device.ts';
export type { Capture, CaptureOptions, RecordedFrame, RecordOptions } from './frames.ts';
export type { Inspection } from './inspect.ts';
export { rememberFrame } from './locate/coordinates.ts';
export {
  formatCost,
  MeteredVision,
  requireVision,
  type MeteredVisionOptions,
  type VisionAnswer,
} from './locate/metered-vision.ts';
export { simpleTargetsOf } from './locate/replay-locator.ts';
export { Templates } from './locate/templates.ts';
export {
  Perception,
  type LocateOptions,
  type PerceptionOptions,
  type ResolvedPoint,
} from './perception.ts';
export { pickDisplay, windowKey } from './read/display-state.ts';
export { withoutCaret } from './read/motion.ts';
export { isReadFailure } from './read/read-errors.ts';
export { focusedInput, hasNewViews, hasSilentViews, sameLayout } from './read/transitions.ts';
export type { Glance, Screen } from './read/snapshot.ts';
export type { DeviceMemory, IdSource } from './refs/memory.ts';
export { isOneCanvas } from './read/trees.ts';
