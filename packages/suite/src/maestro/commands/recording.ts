import { sleep } from '@thumbwright/core';
import * as z from 'zod';
import { text, whole } from '../fields.ts';
import { outputPath, saveFile } from '../saved-files.ts';
import { defineCommand, type CommandType } from '../types.ts';

/** Maestro pads a recording to this length, since screenrecord is slow to start. */
const SHORTEST_MS = 3000;

const startRecording = defineCommand({
  name: 'startRecording',
  args: z.strictObject({ path: text, display: whole.optional() }),
  shorthand: 'path',
  run({ path: name, display }, step) {
    const { state } = step;
    const path = outputPath(step, name, '.mp4');
    if (state.stopRecording) {
      step.warn('a recording is running already, so none was started');
      return Promise.resolve();
    }
    const stop = new AbortController();
    const start = performance.now();
    const recording = step.device.recordUntil(stop.signal, display);
    // Its failure is reported when it is stopped.
    const ended = recording.catch(() => undefined);
    state.stopRecording = async () => {
      state.stopRecording = undefined;
      await Promise.race([ended, sleep(start + SHORTEST_MS - performance.now())]);
      stop.abort();
      const { video, cutAfterSeconds } = await recording;
      step.note(`saved ${await saveFile(step, path, video)}`);
      if (cutAfterSeconds !== undefined)
        step.warn(`the device ended the recording after ${cutAfterSeconds} s`);
    };
    state.cleanUps.push(async () => state.stopRecording?.());
    return Promise.resolve();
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
