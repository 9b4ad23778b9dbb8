export { ConsoleServer } from './console/console.ts';
export type * from './console/protocol.ts';
export { grantOf, operatorsOnly } from './guard.ts';
export { HttpError } from './http-error.ts';
export { checkHub, parseHubs } from './hubs.ts';
export { serveWeb, type Mount } from './serve.ts';
export { readTokens, Tokens, type Grant } from './tokens.ts';
