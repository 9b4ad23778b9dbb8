import express, { Router } from 'express';
import { operatorsOnly } from '../guard.ts';
import { HttpError } from '../http-error.ts';
import type { Mount } from '../serve.ts';

/** Only our own files run, so text from a device could not become code even by a slip of ours. */
const HEADERS = new Map([
  [
    'Content-Security-Policy',
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['Referrer-Policy', 'no-referrer'],
  ['Cross-Origin-Opener-Policy', 'same-origin'],
]);

export function pageRoutes(folder: string): Mount {
  const files = express.static(folder, {
    redirect: false,
    setHeaders: (response) => response.setHeaders(HEADERS),
  });
  return {
    // The page holds nothing of the rig's, so it needs no token.
    open: Router()
      .get(['/', '/icon.svg', '/assets/*name'], files)
      .get('/', () => {
        throw new HttpError(404, 'The console has not been built. Run pnpm build.');
      }),
    // A browser does not tell a page why a socket was refused, so the page asks here first.
    guarded: Router().get('/console/access', operatorsOnly, (_request, response) => {
      response.set('Cache-Control', 'no-store').status(204).end();
    }),
  };
}
