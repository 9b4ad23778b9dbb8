export type { LaunchOptions } from './actions/app.ts';
export { checkGamepad, type GamepadInput } from './actions/gamepad.ts';
export type { Gesture, GestureOptions } from './actions/gesture.ts';
export { checkKey, type KeyOptions } from './actions/key.ts';
export type { Performed, Send } from './actions/perform.ts';
export { checkSwipe, type SwipeOptions } from './actions/swipe.ts';
export type { TapOptions } from './actions/tap.ts';
export { checkTouch, type TouchOptions } from './actions/touch.ts';
export type { TypeOptions } from './actions/type.ts';
export { Device } from './device.ts';
export type {
  DeviceOptions,
  Finger,
  ObserveOptions,
  SavedTemplate,
  Waited,
  WaitOptions,
} from './device.ts';
export type { Capture, CaptureOptions, RecordedFrame, RecordOptions } from './frames.ts';
export type { Inspection } from './inspect.ts';
export { ActionError } from './result.ts';
export type { ActionOptions, ActionResult, CallOptions, Expectation, Verdict } from './result.ts';
