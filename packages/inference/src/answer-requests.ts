import { setFlagsFromString } from 'node:v8';
import { messageOf } from '@thumbwright/core';

export type Reply<Answer> = { answer: Answer } | { error: string };

/**
 * Roughly the bytes of code that a WebAssembly function runs before V8 optimizes it. At V8's own 2 to
 * 13 million, it spends seconds and over 100 MB on large functions that only load a model. The
 * arithmetic of a model passes this figure within its first run.
 */
const WASM_TIERING_BUDGET = 500_000_000;

/** Serves the `WorkerProcess` that started this process, and exits when that one is gone. */
export function answerRequests(answer: (request: never) => Promise<unknown>): void {
  // Not an argument of the process, since Node would not start if its V8 lacked the flag.
  setFlagsFromString(`--wasm-tiering-budget=${WASM_TIERING_BUDGET}`);

  const send = (reply: Reply<unknown>): void => {
    if (process.connected) process.send?.(reply);
  };
  const fail = (error: unknown): void =>
    send({ error: messageOf(error).replace(/\s+/g, ' ').slice(0, 400).replace(/\.$/, '') });
  const serve = async (request: never): Promise<void> => send({ answer: await answer(request) });

  process.on('message', (request) => void serve(request as never).catch(fail));
  // Some libraries throw from their event handlers.
  process.on('uncaughtException', fail);
  process.on('disconnect', () => process.exit());
}
