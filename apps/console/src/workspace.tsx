import type { Command, Input } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Connection } from './connection.ts';
import { useKept } from './kept.ts';
import { Notice } from './notice.tsx';
import { Approvals } from './panels/approvals.tsx';
import { DeviceList } from './panels/devices.tsx';
import { Elements } from './panels/elements.tsx';
import { Pairing } from './panels/pairing.tsx';
import { SpendMeter } from './panels/spend.tsx';
import { Timeline } from './panels/timeline.tsx';
import { arrange } from './screen/arrangement.ts';
import { useReading } from './screen/reading.ts';
import { useSize } from './screen/size.ts';
import { Stage } from './screen/stage.tsx';
import { useView } from './screen/view.ts';
import type { State } from './state.ts';
import { copy, type Say } from './toast.tsx';
import { explain } from './words.ts';

interface Props {
  connection: Connection;
  state: State;
  /** Tells the person of a failure, and gives whether it went well. */
  run: (command: Command) => Promise<boolean>;
  say: Say;
}

export function Workspace({ connection, state, run, say }: Props): JSX.Element {
  const { devices, steps = [], status } = state;
  const [chosen, choose] = useKept<string | undefined>('device', undefined);
  const [inspecting, setInspecting] = useKept('elements', false);
  const [pointed, point] = useState<string>();
  // Once a device is shown it stays chosen, so that a click never lands on one that took its place.
  useEffect(() => {
    const ready = devices?.filter(({ state }) => state === 'device') ?? [];
    if (!chosen) choose((ready.find(({ holder }) => holder) ?? ready[0] ?? devices?.[0])?.id);
  }, [devices, chosen]);
  const device = devices?.find(({ id }) => id === chosen);
  const view = useView(
    connection,
    status === 'open' && device?.state === 'device' ? chosen : undefined,
  );
  const usable = device?.state === 'device' && device.driver !== 'other';
  const canAct = usable && (device.driver === 'you' || device.holder === undefined);
  // Android has room for one reader of the tree, and an agent in another process may be it.
  const canRead = canAct && !device.heldElsewhere;
  const mayReadUnasked = canRead && (state.welcome?.mode === 'rig' || device.driver === 'you');
  const place = device && { device: device.id, display: view.displayId };
  const readSoon = useReading(
    connection,
    inspecting && mayReadUnasked ? place : undefined,
    view.overlay,
  );
  const send = async (input: Input): Promise<boolean> => {
    const done = place !== undefined && (await run({ ...input, ...place }));
    if (input.type !== 'read') readSoon(input.type === 'touch' && /down|move/.test(input.action));
    return done;
  };
  const own = steps.filter((step) => (step.device ?? chosen) === chosen);
  const onCopy = (text: string): void => void copy(text, say);
  const [stage, size] = useSize<HTMLElement>();
  const { beside, roomForList } = arrange(
    size,
    view.displays?.find(({ id }) => id === view.displayId),
  );
  const elements = inspecting && device?.state === 'device' && (
    <Elements overlay={view.overlay} {...{ canAct, canRead, send, onCopy, point }} />
  );

  return (
    <div class="workspace" inert={status !== 'open'}>
      <aside class="side" aria-label="Devices and spend">
        <DeviceList devices={devices} chosen={chosen} onChoose={choose} />
        <Pairing connection={connection} />
        <SpendMeter spend={state.spend} />
      </aside>
      <main class="stage" ref={stage}>
        {device ? (
          <Stage
            {...{ device, view, beside, canAct, inspecting, setInspecting, pointed, send, run }}
          >
            {roomForList && elements}
          </Stage>
        ) : (
          <NoDevice state={state} gone={chosen} />
        )}
      </main>
      <Approvals state={state} run={run} />
      <aside class="activity" aria-label="Activity">
        {!roomForList && elements}
        <Timeline steps={state.steps && own} />
      </aside>
    </div>
  );
}

function NoDevice({ state, gone }: { state: State; gone?: string }): JSX.Element {
  if (state.devicesProblem) {
    return (
      <Notice icon="warning" title="Devices cannot be listed">
        {explain(state.devicesProblem)}
      </Notice>
    );
  }
  if (!state.devices) return <Notice title="Looking for devices" />;
  return gone ? (
    <Notice icon="warning" title={`${gone} has gone`}>
      It will show again as soon as it is back.
    </Notice>
  ) : (
    <Notice icon="phone" title="No device yet">
      Plug in a phone with USB debugging on, start an emulator, or pair one over Wi-Fi.
    </Notice>
  );
}
