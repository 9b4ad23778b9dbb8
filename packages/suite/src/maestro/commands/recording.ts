import { sleep } from '@thumbwright/core';
import * as z from 'zod';
import { whole } from '../fields.ts';
import { outputName, saveFile } from '../saved-files.ts';
import { defineCommand, type CommandType } from '../types.ts';

/** Maestro pads a recording to this length, since screenrecord is slow to start. */
const SHORTEST_MS = 3000;
/** A recorder that cannot start says so within this time, as a rule. */
const REFUSAL_MS = 500;

const startRecording = defineCommand({
  name: 'startRecording',
  args: z.strictObject({ path: outputName, display: whole.optional() }),
  shorthand: 'path',
  async run({ path, display }, step) {
    const { state } = step;
    if (state.stopRecording)
      return step.warn('a recording is running already, so none was started');
    const stop = new AbortController();
    const start = performance.now();
    const recording = step.device.recordUntil(stop.signal, display);
    await Promise.race([recording, sleep(REFUSAL_MS)]);
    // A later failure is reported when it is stopped.
    const ended = recording.catch(() => undefined);
    state.stopRecording = async () => {
      state.stopRecording = undefined;
      await Promise.race([ended, sleep(start + SHORTEST_MS - performance.now())]);
      stop.abort();
      const { video, cutAfterSeconds } = await recording;
      step.note(`saved ${await saveFile(step, `${path}.mp4`, video)}`);
      if (step.secrets.any) step.warn('the video shows any secret that was on the screen');
      if (cutAfterSeconds !== undefined)
        step.warn(`the device ended the recording after ${cutAfterSeconds} s`);
    };
    state.cleanUps.push(async () => state.stopRecording?.());
  },
});

const stopRecording = defineCommand({
  name: 'stopRecording',
  args: z.strictObject({}),
  async run(_args, step) {
    if (step.state.stopRecording) await step.state.stopRecording();
    else step.note('no recording was running');
  },
});

export const RECORDING: CommandType[] = [startRecording, stopRecording];
