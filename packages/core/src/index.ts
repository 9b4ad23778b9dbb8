export { repeatsError, type ErrorMark, type ErrorRequest, type LogCursor } from './app-errors.ts';
export { appendLineSync } from './append-line.ts';
export { writeFileAtomic } from './atomic-write.ts';
export {
  abortable,
  abortError,
  sleep,
  throwIfAborted,
  withDeadline,
  withScope,
  type Deadline,
} from './deadline.ts';
export type {
  AppControl,
  Axes,
  Axis,
  DeviceEntry,
  DeviceEvent,
  DigestRequest,
  Driver,
  EventRequest,
  FrameQuality,
  HandOverRequest,
  KeyAction,
  KeyInput,
  KeySink,
  KeySource,
  LaunchedApp,
  LaunchMark,
  LaunchRequest,
  PageQuery,
  PictureComparison,
  ReadRequest,
  ScreenReading,
  Scripting,
  Stroke,
  TextRequest,
  TouchEvent,
  TouchSink,
  Track,
  TypingTarget,
} from './driver.ts';
export { REACTION_MS } from './driver.ts';
export type { RestRequest, RestRule, TimedFrame } from './rest.ts';
export {
  asError,
  badArgument,
  formatError,
  hasCode,
  messageOf,
  ThumbwrightError,
  unsupported,
  type Delivery,
  type ErrorCode,
} from './errors.ts';
export { parseExtra } from './extras.ts';
export { findProgram, programFolders, resolveProgram } from './find-program.ts';
export {
  areaOf,
  centerOf,
  containsPoint,
  containsRect,
  intersect,
  overlapOf,
  panesOf,
  rectOf,
  sameRect,
  shareInside,
  sizeOf,
  widen,
  type Point,
  type Rect,
  type Size,
} from './geometry.ts';
export { compileJavaRegex, quoteJavaRegex } from './java-regex.ts';
export { isRecord, parseJson } from './json.ts';
export { POLL_MS, polls, pollUntil } from './poll.ts';
export { selectorsIn, traitsOf, type NodeSelector } from './node-selector.ts';
export { fetchWithProxy } from './proxy.ts';
export { Queue } from './queue.ts';
export { toNodeSelector, type PlainSelector } from './plain-selector.ts';
export type { FlowLocator, ReplayLocator, ResolvedTarget, SwipeRecord } from './resolved-target.ts';
export {
  ELEMENT_STATES,
  iconOf,
  isSettable,
  type Appearance,
  type Cover,
  type Display,
  type Drawn,
  type DrawnControl,
  type DrawnLine,
  type Element,
  type Frame,
  type Role,
  type RowDigest,
  type UiNode,
  type UiWindow,
  type WindowState,
} from './screen.ts';
export { countEdits, didYouMean, findIntended, findSimilar, simplify } from './similar-names.ts';
export {
  parseTarget,
  TARGET_ARGUMENT,
  type CoordinateSpace,
  type ElementTarget,
  type Query,
  type Selector,
  type Side,
  type Target,
} from './target.ts';
export { counted, decodeText, quote } from './text.ts';
export { Warnings, type WarningListener } from './warnings.ts';
export type { DomFailure, DomMatch, DomMatches, WebPages } from './web.ts';
