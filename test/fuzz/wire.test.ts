// The streams of adb, the agent and scrcpy, changed and then delivered in pieces.
import { Duplex, Readable } from 'node:stream';
import { deflateSync, inflateSync } from 'node:zlib';
import { AgentClient } from '@thumbwright/android-agent';
import { readTree, renderElements } from '@thumbwright/ui-tree';
import { expect, test } from 'vitest';
import { packetParser } from '../../packages/adb/src/shell.ts';
import { FrameReader } from '../../packages/android-agent/src/frames.ts';
import { simulated } from '../../packages/android-agent/test/rig.ts';
import { readReply } from '../../packages/scrcpy/src/control/messages.ts';
import { isWholeMp4 } from '../../packages/scrcpy/src/mp4.ts';
import { Reader } from '../../packages/scrcpy/src/reader.ts';
import { parseFormat } from '../../packages/scrcpy/src/video/format.ts';
import { readPackets as readVideo } from '../../packages/scrcpy/src/video/packets.ts';
import { fuzz, inPieces, UNTIMED } from './fuzz.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(/\s/g, ''), 'hex');
const streamOf = (bytes, random) => Readable.from(inPieces(bytes, random));

test('shell v2', UNTIMED, () =>
  fuzz([hex('01 05000000 68656c6c6f 02 02000000 6e6f 03 01000000 00')], async (bytes, random) => {
    let total = 0;
    const parse = packetParser((_id, data) => {
      // The exit code is read from the first byte, so there has to be one.
      expect(data.length).toBeGreaterThan(0);
      total += data.length;
    });
    for await (const piece of streamOf(bytes, random)) parse(piece);
    expect(total).toBeLessThanOrEqual(bytes.length);
  }),
);

/** The parameter sets of a 1080x2400 picture, as x264 writes them. */
const CONFIG =
  '0000000167640032acd94044012de5f016e04040280000030008000003019078c18cb00000000168ebe3cb22c0';
const config = `${(CONFIG.length / 2).toString(16).padStart(8, '0')} ${CONFIG}`;

test.for([
  [
    '3.3',
    `68323634 00000438 00000960 8000000000000000 ${config} 4000000100000002 00000004 00000165`,
  ],
  [
    '4.0',
    `68323634 80000000 00000438 00000960 4000000000000000 ${config} 2000000100000002 00000004 00000165`,
  ],
])('scrcpy %s video', UNTIMED, ([version, sample]) =>
  fuzz([hex(sample)], async (bytes, random) => {
    for await (const packet of readVideo(new Reader(streamOf(bytes, random)), version)) {
      if (packet.kind === 'config') parseFormat(packet.data);
      if (packet.kind === 'frame') return;
    }
  }),
);

test('H.264 parameters', UNTIMED, async () => {
  expect(parseFormat(hex(CONFIG))).toMatchObject({ width: 1080, height: 2400 });
  await fuzz([hex(CONFIG)], parseFormat);
});

test('scrcpy replies', UNTIMED, () =>
  fuzz([hex('00 00000005 68656c6c6f'), hex('01 0000000000000007')], (bytes, random) =>
    readReply(new Reader(streamOf(bytes, random))),
  ),
);

test('MP4 boxes', UNTIMED, () =>
  fuzz(
    [hex('00000008 66747970 00000001 6d646174 0000000000000011 ff 00000008 6d6f6f76')],
    isWholeMp4,
  ),
);

function framed({ head, body }) {
  const lengths = Buffer.alloc(8);
  lengths.writeUInt32BE(head.length, 0);
  lengths.writeUInt32BE(body.length, 4);
  return Buffer.concat([lengths, head, body]);
}

async function converse(agent: AgentClient) {
  await agent.displays();
  const { windows, states, toasts } = await agent.read({ toastsSince: 0 });
  // What the callers go on to do with a screen.
  for (const { display, covers } of states) {
    renderElements(readTree(windows, { display, covers }).elements);
  }
  return toasts.map(({ text }) => text);
}

/** The stand-in agent's replies to a greeting and `converse`. */
async function recordAgent() {
  const { phone, device } = await simulated();
  phone.open('controls');
  const replies = [];
  const reader = new FrameReader();
  const openSocket = async (...args) =>
    (await device.openSocket(...args)).on('data', (chunk) => replies.push(...reader.push(chunk)));
  const agent = await AgentClient.start({ ...device, openSocket });
  await converse(agent);
  await agent.close();
  return replies.slice(0, 3);
}

/** Answers each request with the next reply, and hangs up once it has nothing more to say. */
async function replay(replies: Buffer[], random) {
  const socket = new Duplex({
    read() {},
    write(_request, _encoding, done) {
      for (const piece of inPieces(replies.shift() ?? Buffer.alloc(0), random)) socket.push(piece);
      const left = replies.length;
      setTimeout(() => replies.length === left && socket.destroy(), 5);
      done();
    },
  });
  await converse(await AgentClient.connect(socket, 'token'));
}

test.for([
  ['greeting', 0, 'head'],
  ['displays', 1, 'head'],
  ['screen', 2, 'head'],
  ['trees', 2, 'body'],
  ['framing', 1, undefined],
])("the agent's %s", UNTIMED, async ([, index, part]) => {
  const replies = await recordAgent();
  const reply = replies[index];
  // A tree is changed before it is deflated, or no change would reach its decoder.
  const same = (bytes) => bytes;
  const [unpack, pack] = part === 'body' ? [inflateSync, deflateSync] : [same, same];
  await fuzz([part ? unpack(reply[part]) : framed(reply)], (bytes, random) => {
    const changed = part ? framed({ ...reply, [part]: pack(bytes) }) : bytes;
    return replay(replies.map(framed).with(index, changed), random);
  });
});
