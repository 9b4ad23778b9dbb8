import { inflateSync } from 'node:zlib';
import type { Display, UiWindow } from '@thumbwright/core';
import { isCaptureDisplay } from '@thumbwright/display';
import { MAX_REPLY_BYTES } from './frames.ts';
import { frontWindow, stateOf, type AgentWindow, type Task } from './states.ts';
import { decodeNodes, rectFrom, type WireRect } from './tree.ts';
import type { AgentScreen } from './types.ts';

export type WireDisplay = Omit<Display, 'physicalId'> & { uniqueId: string };

export interface WireScreen extends Omit<
  AgentScreen,
  'displays' | 'states' | 'windows' | 'listed' | 'tasks'
> {
  displays: WireDisplay[];
  tasks: (Omit<Task, 'bounds'> & { bounds: WireRect })[];
  locked: boolean;
}

interface WireWindow extends Omit<AgentWindow, 'bounds' | 'region'> {
  bounds: WireRect;
  region: WireRect[];
  nodes: number[];
}

/** The decoded body of a read. The agent leaves the body out when the client holds its digest. */
export interface Windows {
  digest: string;
  listed: AgentWindow[];
  trees: UiWindow[];
}

export function displayFrom({ uniqueId, ...display }: WireDisplay): Display {
  return { ...display, physicalId: /^local:(\d+)$/.exec(uniqueId)?.[1] };
}

/** The agent and scrcpy run as the same user, so it sees the displays that both capture with. */
export function displaysFrom(wire: WireDisplay[]): Display[] {
  return wire.filter((display) => !isCaptureDisplay(display)).map(displayFrom);
}

export function decodeWindows(digest: string, body: Buffer): Windows {
  const json = inflateSync(body, { maxOutputLength: MAX_REPLY_BYTES }).toString();
  const { windows, strings } = JSON.parse(json) as {
    windows: WireWindow[];
    strings: string[];
  };
  const listed = windows.map(({ nodes, bounds, region, ...window }) => ({
    ...window,
    bounds: rectFrom(bounds),
    region: region.map(rectFrom),
    roots: decodeNodes(nodes, strings),
  }));
  const trees = listed.map((window) => {
    const { display, kind, layer, bounds, roots } = window;
    const focused = window === frontWindow(listed, display);
    return { display, kind, layer, focused, bounds, roots };
  });
  return { digest, listed, trees };
}

export function screenFrom(
  wire: WireScreen,
  listed: AgentWindow[],
  trees: UiWindow[],
): AgentScreen {
  const { locked, digest, settled, early, reused, stillMs, picture, waitedMs, lastToast } = wire;
  // The list is copied so that a malformed one fails here, where the agent gets the blame.
  const toasts = wire.toasts.map(({ sequence, text, app }) => ({ sequence, text, app }));
  const displays = displaysFrom(wire.displays);
  const tasks = wire.tasks.map((task) => ({ ...task, bounds: rectFrom(task.bounds) }));
  const states = displays.map((display) => stateOf(display, { windows: listed, tasks, locked }));
  const wait = { settled, early, reused, stillMs, picture, waitedMs };
  return { displays, states, windows: trees, listed, tasks, digest, ...wait, toasts, lastToast };
}
