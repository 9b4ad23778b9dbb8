import type { Command, DeviceRow, Input } from '@thumbwright/http';
import type { JSX } from 'preact';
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
  canAct: boolean;
  inspecting: boolean;
  setInspecting: (on: boolean) => void;
  /** The ref that is pointed at in the list of elements. */
  pointed?: string;
  send: (input: Input) => Promise<boolean>;
  run: (command: Command) => Promise<boolean>;
  onCopy: (text: string) => void;
}

export function Stage(props: Props): JSX.Element {
  const { device, view, canAct, inspecting, setInspecting, pointed, send, run, onCopy } = props;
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
    <>
      <div class="toolbar">
        <h2>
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
      <Screen view={view} display={display} canAct={canAct} send={send}>
        {inspecting && display && overlay?.width === display.width && (
          <Boxes elements={overlay.elements} display={display} pointed={pointed} onCopy={onCopy} />
        )}
      </Screen>
      <Controls canAct={canAct} send={send} />
    </>
  );
}
