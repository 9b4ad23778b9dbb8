export type { LaunchOptions } from './actions/app.ts';
export { checkGamepad, type GamepadInput } from './actions/gamepad.ts';
export type { Gesture, GestureOptions } from './actions/gesture.ts';
export { checkKey, type KeyOptions } from './actions/key.ts';
export type { Performed, Send } from './actions/perform.ts';
export {
  ActionError,
  type ActionOptions,
  type ActionResult,
  type CallOptions,
  type Expectation,
  type Verdict,
} from './actions/result.ts';
export { checkSwipe, type SwipeOptions } from './actions/swipe.ts';
export type { TapOptions } from './actions/tap.ts';
export { checkTouch, type TouchOptions } from './actions/touch.ts';
export type { TypeOptions } from './actions/type.ts';
export {
  Device,
  type DeviceOptions,
  type Finger,
  type ObserveOptions,
  type SavedTemplate,
  type Waited,
  type WaitOptions,
} from './device.ts';
export type { Capture, CaptureOptions, RecordedFrame, RecordOptions } from './frames.ts';
export type { Inspection } from './inspect.ts';
export { namesOf } from './locate/durable.ts';
export {
  formatCost,
  MeteredVision,
  requireVision,
  type Answer,
  type MeteredVisionOptions,
} from './locate/metered-vision.ts';
export { rememberFrame } from './locate/points.ts';
export { Templates } from './locate/templates.ts';
export { Perception } from './perception.ts';
export { withoutCaret } from './read/motion.ts';
export { pickDisplay } from './read/scenes.ts';
export { isReadFailure } from './read/sighting.ts';
export { windowKey, type Screen } from './read/snapshot.ts';
export type { DeviceMemory, IdSource } from './refs/memory.ts';
