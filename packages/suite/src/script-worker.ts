// The thread that runs a flow's JavaScript, so that a slow script or request blocks nothing else.
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { HttpAnswer, Job, ThreadData, ThreadMessage } from './maestro/script/messages.ts';
import { Sandbox } from './maestro/script/sandbox.ts';

const MAX_LOG_LINES = 200;
const MAX_LOG_LENGTH = 100_000;

const { answers, answered } = workerData as ThreadData;
const post = (message: ThreadMessage): void => parentPort?.postMessage(message);
let logged = 0;
let lastOutput = '';

const sandbox = await Sandbox.open({
  log(text) {
    logged++;
    if (logged <= MAX_LOG_LINES) post({ log: text.slice(0, MAX_LOG_LENGTH) });
  },
  http(call) {
    Atomics.store(answered, 0, 0);
    post({ http: call });
    Atomics.wait(answered, 0, 0);
    return receiveMessageOnPort(answers)?.message as HttpAnswer;
  },
});

parentPort?.on('message', (job: Job) => {
  logged = 0;
  const outcome = sandbox.run(job);
  if (logged > MAX_LOG_LINES) post({ log: `… and ${logged - MAX_LOG_LINES} more lines` });
  const output = sandbox.readOutput();
  post({ outcome, output: output === lastOutput ? '' : output });
  lastOutput = output;
});
