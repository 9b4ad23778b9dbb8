import { basename } from 'node:path';
import { badArgument } from '@thumbwright/core';
import { decodeImage, encodeImage } from '@thumbwright/imaging';
import { callTool } from '@thumbwright/mcp/remote';
import { ARTIFACT_URI, artifactsIn, type Reply } from '@thumbwright/runtime';
import { exitThrough, type Settings } from '@thumbwright/settings';
import { loadProfiles, profileOf } from '@thumbwright/tools';
import { PROFILES } from '../offer.ts';
import { TRANSFER_MS } from './rig.ts';
import { RigSession } from './session.ts';

interface Data {
  job?: string;
  original?: { uri?: string; path?: string };
}

/** One call on the rig, followed to its end. Ctrl+C cancels it there. */
export async function runOnRig(settings: Settings, name: string, args: unknown): Promise<Reply> {
  checkNothingLocal(settings);
  const session = new RigSession(settings);
  const id = await session.id();
  const cancel = new AbortController();
  const call = (name: string, args: unknown): Promise<Reply> =>
    callTool(session.send, id, { name, arguments: args }, cancel.signal);

  let running = call(name, await withDevice(settings, name, args));
  exitThrough(() => {
    cancel.abort();
    return running;
  });
  let reply = await running;
  for (let job; (job = dataOf(reply).job); reply = await running)
    running = call('wait_for', { job });

  // A screenshot's path is on the rig, so the original is fetched and that of the copy is given instead.
  const { original } = dataOf(reply);
  if (original?.uri?.startsWith(ARTIFACT_URI)) {
    const file = basename(original.uri);
    const response = await session.rig.request(`sessions/${id}/artifacts/${file}`, {}, TRANSFER_MS);
    const copies = artifactsIn(settings, `rig-${id.slice(0, 8)}`);
    original.path = (await copies.save(file, new Uint8Array(await response.arrayBuffer()))).path;
  }
  return inFormat(reply, settings);
}

function dataOf(reply: Reply): Data {
  return reply.structured().data as Data;
}

/** Refuses local flags that a rig would silently ignore. */
function checkNothingLocal(settings: Settings): void {
  const { simulator, readOnly, allowApps, testApps, points, heal } = settings;
  const local = {
    simulator,
    heal,
    'read-only': readOnly,
    'allow-app': allowApps.length > 0,
    'test-app': testApps.length > 0,
    'no-points': !points,
    'trace-screens': settings.traceScreens,
  };
  const [flag] = Object.entries(local).find(([, isSet]) => isSet) ?? [];
  if (flag === undefined) return;
  const hint = "Leave it out, or have the rig's operator set it.";
  throw badArgument(`--${flag} has no effect with --server`, hint);
}

async function withDevice({ device }: Settings, name: string, args: unknown): Promise<unknown> {
  const profiles = await loadProfiles(PROFILES, [profileOf(name) ?? 'core']);
  const tool = profiles
    .flatMap((each) => ('tools' in each ? each.tools : []))
    .find((each) => each.name === name);
  return tool && 'device' in tool.args ? { device, ...(args as object) } : args;
}

async function inFormat(reply: Reply, { imageFormat, imageQuality }: Settings): Promise<Reply> {
  const { image } = reply;
  if (!image || image.mimeType === `image/${imageFormat}`) return reply;
  const options = { format: imageFormat, quality: imageQuality };
  return { ...reply, image: await encodeImage(await decodeImage(image.data), options) };
}
