export { grantOf, operatorsOnly } from './guard.ts';
export { HttpError } from './http-error.ts';
export { serveWeb, type Mount, type Web, type WebOptions } from './serve.ts';
