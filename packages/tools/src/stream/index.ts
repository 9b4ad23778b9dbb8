import { ThumbwrightError } from '@thumbwright/core';
import {
  deviceTool,
  displayTool,
  whole,
  type DeviceContext,
  type Profile,
} from '@thumbwright/runtime';
import type { SessionStatus } from '@thumbwright/scrcpy';
import { displayOf, driverOf } from '../shared.ts';

const maxSize = whole(64, 8192).optional().describe('Long edge in pixels');

/** Android ties a touch to its source, so the session that holds one cannot be replaced. */
function checkNothingHeld({ device }: DeviceContext): void {
  if (!device.holding || device.driver.backend !== 'scrcpy') return;
  const cause = 'scrcpy is holding a finger or a key';
  throw new ThumbwrightError('FINGER_DOWN', cause, 'Lift it first.');
}

function statusLine(status: SessionStatus): string {
  const { display, size, version, decoder, frames, lastFrameAgeMs } = status;
  const video = size ? ` ${size.width}x${size.height}` : '';
  const age = lastFrameAgeMs === undefined ? '' : `, the last ${lastFrameAgeMs} ms ago`;
  return `streaming display ${display}${video} with scrcpy ${version}, decoder ${decoder}; frames: ${frames}${age}`;
}

const startStream = displayTool({
  name: 'start_stream',
  description:
    "Stream a display through the user's scrcpy, which makes screenshots and record_frames quicker.",
  effect: 'local',
  args: { max_size: maxSize },
  async run(args, context) {
    const { id } = await displayOf(args.display, context);
    checkNothingHeld(context);
    const { backends } = await driverOf(context);
    const status = (await backends.startStream(id, args.max_size, context.signal)).status();
    return {
      lines: [statusLine(status)],
      notes: status.warnings,
      display: id,
      data: { ...status },
    };
  },
});

const stopStream = displayTool({
  name: 'stop_stream',
  description: "Stop a display's stream.",
  effect: 'local',
  args: {},
  async run({ display = 0 }, context) {
    checkNothingHeld(context);
    const stopped = await (await driverOf(context)).backends.stopStream(display);
    return {
      lines: [`${stopped ? 'stopped the' : 'there is no'} stream of display ${display}`],
      display,
    };
  },
});

const streamStatus = deviceTool({
  name: 'stream_status',
  description: 'The streams that are running, with their size, decoder and last frame.',
  effect: 'read',
  args: {},
  async run(_, context) {
    const { streams } = (await driverOf(context)).backends;
    const statuses = streams.flatMap(({ supervisor }) => supervisor.current?.status() ?? []);
    const down = streams
      .filter(({ supervisor }) => !supervisor.current)
      .map(
        ({ display, supervisor }) =>
          `the stream of display ${display} is down: ${supervisor.failure?.message ?? 'it ended'}`,
      );
    return {
      lines: streams.length > 0 ? [...statuses.map(statusLine), ...down] : ['no stream is running'],
      notes: statuses.flatMap(({ warnings }) => warnings),
      data: { streams: statuses },
    };
  },
});

const startMirror = displayTool({
  name: 'start_mirror',
  description: "Open scrcpy's window on this machine, for a person to watch.",
  effect: 'local',
  // The window would open on the rig, where nobody is looking.
  onRig: 'never',
  args: { max_size: maxSize },
  async run(args, context) {
    const { id } = await displayOf(args.display, context);
    const { mirrors } = await context.android();
    const opened = await mirrors.start(context.device.driver.id, id, args.max_size, context.signal);
    return {
      lines: [`${opened ? 'opened' : 'there already is'} a window on display ${id}`],
      display: id,
    };
  },
});

const stopMirror = displayTool({
  name: 'stop_mirror',
  description: "Close scrcpy's window.",
  effect: 'local',
  onRig: 'never',
  args: {},
  async run({ display = 0 }, { android, device }) {
    const closed = await (await android()).mirrors.stop(device.driver.id, display);
    return {
      lines: [`${closed ? 'closed the' : 'there is no'} window on display ${display}`],
      display,
    };
  },
});

const recordScreen = displayTool({
  name: 'record_screen',
  description: 'Record a display to an MP4. Other calls can run meanwhile.',
  effect: 'read',
  onlyWatches: true,
  args: { seconds: whole(1, 1800).optional().describe('Default 10') },
  async run({ seconds = 10, display }, context) {
    const { session, signal } = context;
    const shown = await displayOf(display, context);
    const driver = await driverOf(context);
    const isSecure = (): Promise<boolean> =>
      driver.read({ detail: 'windows', direct: true }, signal).then(
        ({ states }) => states.some((window) => window.display === shown.id && window.secure),
        () => false,
      );
    const [secureAtFirst, video] = await Promise.all([
      isSecure(),
      driver.record(shown, seconds, signal),
    ]);
    const secure = secureAtFirst || (await isSecure());
    const { uri, path, size } = await session.artifacts.save(`${session.nextId('f')}.mp4`, video);
    return {
      lines: [
        `recorded ${seconds} s of display ${shown.id}, ${Math.ceil(size / 1024)} KB: ${uri}`,
        path,
      ],
      notes: secure ? ['a window forbids capture (FLAG_SECURE), so it is black in the video'] : [],
      display: shown.id,
      data: { uri, path, bytes: size },
    };
  },
});

export const stream: Profile = {
  name: 'stream',
  tools: [recordScreen, startStream, stopStream, streamStatus, startMirror, stopMirror],
};
