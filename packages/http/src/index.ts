export { ConsoleServer } from './console/console.ts';
export type {
  ApprovalRow,
  ClientMessage,
  Command,
  DeviceRow,
  DisplayAddress,
  DisplayRow,
  ElementRow,
  Input,
  Overlay,
  Problem,
  ServerMessage,
  Spend,
  StepRow,
  TouchAction,
  Welcome,
} from './console/protocol.ts';
export { grantOf, operatorsOnly } from './guard.ts';
export { HttpError } from './http-error.ts';
export { checkHub, parseHubs } from './hubs.ts';
export { serveWeb, type Mount } from './serve.ts';
export { readTokens, Tokens, type Grant } from './tokens.ts';
