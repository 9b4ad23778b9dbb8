import type { Command, DeviceRow } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  device: DeviceRow;
  run: (command: Command) => Promise<boolean>;
}

/** Who has the device, and the one button that changes that. */
export function ControlBar({ device, run }: Props): JSX.Element {
  const [busy, setBusy] = useState(false);
  const { id, holder, driver } = device;
  const mine = driver === 'you';
  const swap = async (): Promise<void> => {
    if (busy) return;
    setBusy(true);
    await run({ type: mine ? 'give' : 'take', device: id });
    setBusy(false);
  };
  const [title, detail] = describe(device);
  return (
    <div class={`control-bar ${mine ? 'mine' : ''}`}>
      <p role="status">
        <strong>{title}</strong> <span class="muted">{detail}</span>
      </p>
      <button
        class={mine || holder ? 'primary' : ''}
        disabled={driver === 'other'}
        aria-busy={busy}
        onClick={() => void swap()}
      >
        {mine ? 'Hand back' : 'Take over'}
      </button>
    </div>
  );
}

function describe({ holder, driver }: DeviceRow): [title: string, detail: string] {
  if (driver === 'you') {
    return ['You have control.', `${holder ?? 'An agent'} cannot act until you hand back.`];
  }
  if (driver === 'other') return ['Someone else has control.', 'You are watching.'];
  if (holder) return [`${holder} is driving.`, 'You are watching.'];
  return ['Free.', 'Your first touch or key takes it.'];
}
