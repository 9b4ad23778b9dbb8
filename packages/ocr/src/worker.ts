// The child process. What it loads takes only types from other packages of the workspace, so that
// Node can run it from the source with nothing built.
import type { Engine, EngineSetup, WorkerReply, WorkerRequest } from './types.ts';

let engine: Promise<Engine> | undefined;

async function start(setup: EngineSetup): Promise<Engine> {
  if (setup.engine === 'tesseract') return (await import('./tesseract/engine.ts')).startTesseract();
  const { startPaddle } = await import('./paddle/engine.ts');
  const { downloadModels } = await import('./paddle/download.ts');
  return startPaddle(setup.runtime, setup.models ?? (await downloadModels(setup.cacheDir)));
}

function send(reply: WorkerReply): void {
  if (process.connected) process.send?.(reply);
}

async function answer({ setup, frame }: WorkerRequest): Promise<void> {
  const read = await (engine ??= start(setup));
  send({ lines: await read(frame) });
}

function fail(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  send({ error: message.replace(/\s+/g, ' ').slice(0, 400).replace(/\.$/, '') });
}

process.on('message', (request: WorkerRequest) => void answer(request).catch(fail));
// tesseract.js throws from its event handlers.
process.on('uncaughtException', fail);
process.on('disconnect', () => process.exit());
