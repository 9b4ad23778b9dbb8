import type { Command, DeviceRow } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useOneClick } from '../one-click.ts';

const ENDED = {
  idle: 'Your control ended, as you did nothing for a while.',
  lost: 'Your control ended, as the connection was lost.',
  away: 'Your control ended while the page was away.',
};

interface Props {
  device: DeviceRow;
  run: (command: Command) => Promise<boolean>;
}

/** Who has the device, and the one button that changes that. */
export function ControlBar({ device, run }: Props): JSX.Element {
  const { id, holder, driver, ended } = device;
  const mine = driver === 'you';
  const once = useOneClick(`${id} ${mine}`);
  const [title, detail] = ended && !mine ? [ENDED[ended], describe(device)[0]] : describe(device);
  return (
    <div class={`control-bar ${mine ? 'mine' : ''}`}>
      <p role="status">
        <strong>{title}</strong> <span class="muted">{detail}</span>
      </p>
      <button
        class={mine || holder ? 'primary' : ''}
        disabled={driver === 'other'}
        {...once(() => run({ type: mine ? 'give' : 'take', device: id }))}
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
