import { once } from 'node:events';
import { connect } from 'node:net';
import { SimulatedDevice, type DeviceOptions } from '@thumbwright/simulator';

export const DEMO = 'dev.thumbwright.demo';
export const SECOND_DISPLAY = '4619827551948147201';

/** A device with a few verbs, all of which go through its shell. */
export function drive(options?: DeviceOptions) {
  const device = new SimulatedDevice(options);
  const run = async (line: string) => {
    const result = await device.shell(line);
    return { ...result, stdout: result.stdout.toString() };
  };
  const out = async (line: string) => (await run(line)).stdout;
  const dump = (flags = '') =>
    out(`uiautomator dump ${flags} /sdcard/d.xml >/dev/null; cat /sdcard/d.xml`);
  const centre = async (label: string, nth = 0) => {
    const nodes = (await dump()).match(/<node [^>]*>/g)!;
    const node = nodes.filter((one) => one.includes(`="${label}"`) || one.includes(`/${label}"`))[
      nth
    ];
    const [left, top, right, bottom] = /bounds="(.*?)"/.exec(node)![1].match(/\d+/g)!.map(Number);
    return `${(left + right) / 2} ${(top + bottom) / 2}`;
  };
  const tap = async (label: string, nth = 0) => run(`input tap ${await centre(label, nth)}`);
  const frame = async (flags = '') => (await device.shell(`screencap ${flags}`)).stdout;
  return { device, run, out, dump, centre, tap, frame };
}

/** Sends smart-socket requests all at once, and gathers the replies. */
export function ask(port: number, ...requests: string[]) {
  const socket = connect(port, '127.0.0.1');
  const chunks: Buffer[] = [];
  socket.on('data', (chunk: Buffer) => chunks.push(chunk));
  for (const request of requests) {
    socket.write(Buffer.byteLength(request).toString(16).padStart(4, '0') + request);
  }
  const sofar = () => Buffer.concat(chunks).toString('latin1');
  return { socket, sofar, whole: once(socket, 'close').then(sofar) };
}
