import type { Duplex } from 'node:stream';
import { AdbClient } from '@thumbwright/adb';
import type { AgentScreen } from '@thumbwright/android-agent';
import type { UiNode } from '@thumbwright/core';
import { SimulatedDevice, startSimulator, type DeviceOptions } from '@thumbwright/simulator';
import { expect, onTestFinished } from 'vitest';

export const TOKEN = 'the-token';
export const PATIENT = { timeout: 20_000, interval: 10 };

export type Switch = 'restless' | 'slotTaken' | 'slotFree' | 'inputDenied' | 'hung';

export interface RigState {
  /** What the platform was given, one entry for each finger that changed. */
  events: Record<string, unknown>[];
  slotHeld: boolean;
  running: boolean;
}

/**
 * A running agent on a device with displays 0 and 2. Display 0 shows dev.thumbwright.demo with a
 * slider `volume`, a row `airplane_row` that raises a toast, and a field `code` or `email`.
 */
export interface Rig {
  open(): Promise<Duplex>;
  set(name: Switch): Promise<unknown>;
  /** Shows a screen whose field has the focus. */
  focusField(): Promise<void>;
  /** Resolves once an input has run into the switch `hung`. */
  stuck(): Promise<void>;
  state(): Promise<RigState>;
}

export async function simulated(options?: DeviceOptions) {
  const phone = new SimulatedDevice(options);
  const simulator = await startSimulator({ devices: [phone] });
  const adb = new AdbClient({ port: simulator.port, env: {}, startServer: false });
  onTestFinished(async () => {
    phone.killAgent();
    adb.close();
    await simulator.close();
  });
  return { phone, port: simulator.port, device: adb.device(phone.serial) };
}

export async function standInRig(): Promise<Rig> {
  const { phone, device } = await simulated();
  phone.open('controls');
  await device.push(Buffer.from('PK\x03\x04'), '/data/local/tmp/a.jar');
  const program = ['app_process', '/', 'dev.thumbwright.agent.android.Main', 'agent'];
  await new Promise((onOutput, reject) => {
    device
      .spawn(['env', 'CLASSPATH=/data/local/tmp/a.jar', 'nohup', ...program], { onOutput })
      .then((process) => process.write(`${TOKEN}\n`), reject);
  });
  const switches = {
    restless: () => phone.open('ticker'),
    slotTaken: () => (phone.faults.dumpBusy = true),
    slotFree: () => (phone.faults.dumpBusy = false),
    inputDenied: () => (phone.faults.inputDenied = true),
    hung: () => (phone.faults.agentHangs = 1),
  };
  return {
    open: () => device.openSocket('agent'),
    set: async (name) => switches[name](),
    async focusField() {
      phone.open('sign-in');
      await phone.shell('input keyevent TAB');
      phone.events.length = 0;
    },
    stuck: () => expect.poll(() => phone.faults.agentHangs, PATIENT).toBe(0),
    state: async () => ({
      events: phone.events.map((event) => ({ ...event })),
      slotHeld: phone.phone.automationBusy,
      running: phone.agentRunning,
    }),
  };
}

export const flatten = (node: UiNode): UiNode[] => [node, ...node.children.flatMap(flatten)];

export const nodesOf = ({ windows }: Pick<AgentScreen, 'windows'>) =>
  windows.flatMap(({ roots }) => roots.flatMap(flatten));

export const byId = (screen: AgentScreen, id: string) =>
  nodesOf(screen).find((node) => node.id.endsWith(`:id/${id}`))!;
