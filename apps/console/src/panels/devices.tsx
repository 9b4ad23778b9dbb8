import type { DeviceRow } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { capitalized, nameOf } from '../words.ts';

interface Props {
  devices?: DeviceRow[];
  chosen?: string;
  onChoose: (id: string) => void;
}

export function DeviceList({ devices, chosen, onChoose }: Props): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current
      ?.querySelector('[aria-current=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [chosen, devices === undefined]);
  return (
    <nav class="devices" aria-labelledby="devices-title">
      <h2 id="devices-title" class="heading">
        Devices <span class="count">{devices?.length}</span>
      </h2>
      {!devices?.length && <p class="muted">{devices ? 'None is connected.' : 'Looking…'}</p>}
      <ul ref={list}>
        {devices?.map((device) => {
          const [status, tone] = statusOf(device);
          return (
            <li key={device.id}>
              <button
                title={`${nameOf(device)} (${device.id}): ${status}`}
                aria-current={device.id === chosen}
                onClick={() => onChoose(device.id)}
              >
                <strong>{nameOf(device)}</strong>
                {device.model && <code>{device.id}</code>}
                <span class="holder">
                  <span class={`dot ${tone}`} />
                  <span>
                    {status}
                    {device.waiting > 0 && ` · ${device.waiting} waiting`}
                  </span>
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}

function statusOf({ state, holder, driver }: DeviceRow): [status: string, tone: string] {
  if (state !== 'device') return [capitalized(state), 'bad'];
  if (driver) return [driver === 'you' ? 'You have control' : 'A person has control', 'warn'];
  return holder ? [`Held by ${holder}`, 'info'] : ['Free', 'good'];
}
