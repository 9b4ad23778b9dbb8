export {
  MOUSE,
  type Browser,
  type Dialog,
  type KeyEvent,
  type PointerEvent,
  type Tick,
} from './browser.ts';
export { drivePage, type PageOptions } from './driver.ts';
export { fitFrame } from './fit-frame.ts';
export { checkTypeable, keyNamed } from './key-names.ts';
export { masker, withoutLogin } from './secrets.ts';
export * from './target.ts';
