import type { Command, DeviceRow, Input } from '@thumbwright/http';
import type { ComponentChildren, JSX } from 'preact';
import { Icon } from '../icon.tsx';
import { Notice } from '../notice.tsx';
import { nameOf } from '../words.ts';
import { Boxes } from './boxes.tsx';
import { ControlBar } from './control-bar.tsx';
import { Controls } from './controls.tsx';
import { Screen } from './screen.tsx';
import { FRAME_RATES, type View } from './view.ts';

interface Props {
  device: DeviceRow;
  view: View;
  /** The controls stand beside the screen, with the children under them. */
  beside: boolean;
  children?: ComponentChildren;
  canAct: boolean;
  inspecting: boolean;
  setInspecting: (on: boolean) => void;
  /** The ref that is pointed at in the list of elements. */
  pointed?: string;
  send: (input: Input) => Promise<boolean>;
  run: (command: Command) => Promise<boolean>;
}

export function Stage(props: Props): JSX.Element {
  const { device, view, canAct, inspecting, setInspecting, pointed, send, run } = props;
  if (device.state !== 'device') {
    return (
      <Notice icon="warning" title={`${nameOf(device)} is ${device.state}`}>
        {device.remedy}
      </Notice>
    );
  }
  const { displays = [], displayId, overlay } = view;
  const display = displays.find(({ id }) => id === displayId);
  return (
    <div class={props.beside ? 'device-view beside' : 'device-view'}>
      <div class="toolbar">
        <h2 title={nameOf(device)}>
          {nameOf(device)}
          <small>{display && `${display.width} × ${display.height}`}</small>
        </h2>
        {displays.some(({ id }) => id !== displayId) && (
          <div class="joined" role="group" aria-label="Displays">
            {displays.map(({ id, name }) => (
              <button
                key={id}
                title={name}
                aria-pressed={id === displayId}
                onClick={() => view.showDisplay(id)}
              >
                Display {id}
              </button>
            ))}
          </div>
        )}
        <select
          aria-label="Frame rate"
          value={view.fps}
          onChange={(event) => view.setFps(Number(event.currentTarget.value))}
        >
          {FRAME_RATES.map((fps) => (
            <option key={fps} value={fps}>
              {fps} fps
            </option>
          ))}
        </select>
        <button aria-pressed={inspecting} onClick={() => setInspecting(!inspecting)}>
          <Icon name="frame" />
          Elements
        </button>
      </div>
      <ControlBar device={device} run={run} />
      <Screen
        view={view}
        display={display}
        refusal={canAct ? undefined : refusalFor(device)}
        send={send}
      >
        {inspecting && display?.on && view.drawn && overlay?.width === display.width && (
          <Boxes overlay={overlay} pointed={pointed} />
        )}
      </Screen>
      <Controls canAct={canAct} send={send} />
      {props.children}
    </div>
  );
}

function refusalFor({ driver, holder }: DeviceRow): string {
  return driver === 'other'
    ? 'Not sent: someone else has control. You can take over once they hand back.'
    : `Not sent: ${holder ?? 'an agent'} holds this device. Press Take over to drive it.`;
}
