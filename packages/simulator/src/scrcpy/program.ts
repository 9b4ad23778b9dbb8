import { PassThrough, type Duplex } from 'node:stream';
import { PRODUCT } from '../commands/properties.ts';
import { consumeFault } from '../faults.ts';
import type { Command, Context } from '../shell/command.ts';
import { Controller } from './controller.ts';
import { readMessages } from './messages.ts';
import { declaredVersion, majorOf, NEWEST } from './server-file.ts';
import { videoSize, VideoStream } from './video.ts';

export const SCRCPY_CLASS = 'com.genymobile.scrcpy.Server';

const KILLED = 137;
const DEVICE_NAME_BYTES = 64;

type Options = Record<string, string | undefined>;

/** Stands in for scrcpy's server, with video and control over a forward tunnel. */
export const scrcpyServer: Command = async ([asked = '', ...pairs], context) => {
  const { phone, environment, err, out, signal } = context;
  const path = environment?.get('CLASSPATH') ?? '';
  // A real server file keeps its version in compressed code, so any likely one is taken.
  const version = declaredVersion(phone.files.read(path)) ?? (majorOf(asked) >= 2 ? asked : NEWEST);
  const options: Options = Object.fromEntries(pairs.map((pair) => pair.split('=', 2)));
  const refusal = startupError(context, version, asked, options);
  if (refusal) {
    err(`[server] ERROR: ${refusal}\njava.lang.IllegalArgumentException: ${refusal}\n`);
    err('\tat com.genymobile.scrcpy.Server.main(Server.java:1)\n');
    return 1;
  }
  out(`[server] INFO: Device: ${PRODUCT.model}\n`);
  if (options.cleanup !== 'false') phone.files.remove(path);

  const life = new AbortController();
  const sockets: Duplex[] = [];
  const name = options.scid ? `scrcpy_${options.scid.padStart(8, '0')}` : 'scrcpy';
  return new Promise((resolve) => {
    const exit = (status: number): void => {
      if (!phone.scrcpyServers.delete(kill)) return;
      life.abort();
      phone.sockets.delete(name);
      for (const socket of sockets) socket.end();
      resolve(status);
    };
    const kill = (): void => exit(KILLED);
    const crash = (error: unknown): void => {
      err(`[server] ERROR: ${String(error)}\n`);
      exit(1);
    };
    signal.addEventListener('abort', kill);
    phone.scrcpyServers.add(kill);
    phone.sockets.set(name, (socket) => {
      if (sockets.push(socket) === 1) socket.write(Buffer.of(0));
      const video = options.video === 'false' ? undefined : sockets[0];
      if (video === socket) return void socket.resume();
      phone.sockets.delete(name);
      const greeting = Buffer.alloc(DEVICE_NAME_BYTES);
      greeting.write(PRODUCT.model);
      (video ?? socket).write(greeting);
      const running = { ...context, signal: life.signal };
      serve(running, version, options, video, socket).then(() => exit(0), crash);
    });
  });
};

function startupError(
  { phone }: Context,
  version: string,
  asked: string,
  { tunnel_forward, audio, control }: Options,
): string | undefined {
  if (asked !== version) {
    return `The server version (${version}) does not match the client (${asked})`;
  }
  if (consumeFault(phone.faults, 'scrcpyWillNotStart'))
    return 'Could not create default video encoder';
  if (tunnel_forward === 'true' && audio === 'false' && control !== 'false') return undefined;
  return 'The simulator needs tunnel_forward=true, audio=false and control';
}

/** Serves until the control socket closes. Held fingers and keys stay down, as on a phone. */
async function serve(
  context: Context,
  version: string,
  options: Options,
  videoSocket: Duplex | undefined,
  controlSocket: Duplex,
): Promise<void> {
  const { phone, err, signal } = context;
  const display = phone.display(Number(options.display_id ?? 0));
  if (!display) return err(`[server] ERROR: Display ${options.display_id} not found\n`);
  const major = majorOf(version);
  const [maxSize, maxFps] = [Number(options.max_size ?? 0), Number(options.max_fps ?? Infinity)];
  const video =
    videoSocket && new VideoStream({ phone, display, major, maxSize, maxFps }, videoSocket, signal);
  const controller = new Controller(context, {
    version,
    display,
    // 2.x checks a touch against the size that the video would have, even with none.
    mapping: () =>
      major < 3
        ? { video: videoSize(display.size, maxSize, major), display: display.size }
        : video?.mapping,
    clipboardAutosync: options.clipboard_autosync !== 'false',
    reply: (bytes) => controlSocket.writable && controlSocket.write(bytes),
  });
  // What arrived before the socket closed is still acted on, as a kernel would have kept it.
  const received = new PassThrough();
  controlSocket.on('data', (chunk: Buffer) => received.writable && received.write(chunk));
  for (const event of ['end', 'close']) controlSocket.on(event, () => received.end());
  async function control(): Promise<void> {
    for await (const message of readMessages(received)) {
      if (!signal.aborted) await controller.handle(message);
    }
  }
  await Promise.race([control(), ...(video ? [video.run()] : [])]);
}
