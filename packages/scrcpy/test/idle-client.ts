// Takes one frame, then ends without closing anything.
import { registerHooks } from 'node:module';

registerHooks({
  resolve(specifier, context, next) {
    const name = /^@thumbwright\/(.+)/.exec(specifier)?.[1];
    return next(name ? import.meta.resolve(`../../${name}/src/index.ts`) : specifier, context);
  },
});
const { AdbClient } = await import('@thumbwright/adb');
const { ScrcpySession } = await import('@thumbwright/scrcpy');

const [port, ffmpeg, path] = process.argv.slice(2);
const device = new AdbClient({ port: Number(port), env: {} }).device('simulator');
const server = { path };
const session = await ScrcpySession.start(device, { server, display: 0, video: true, ffmpeg });
const frame = await session.frame({ newerThan: 0, timeoutMs: 20_000 });
console.log(`${frame?.width}x${frame?.height}`);
