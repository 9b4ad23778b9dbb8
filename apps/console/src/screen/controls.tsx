import type { Input } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from '../icon.tsx';

const BUTTONS: [label: string, icon: IconName, key: string][] = [
  ['Back', 'back', 'BACK'],
  ['Home', 'home', 'HOME'],
  ['Recents', 'recents', 'APP_SWITCH'],
  ['Power', 'power', 'POWER'],
  ['Wake', 'sun', 'WAKEUP'],
];

interface Props {
  canAct: boolean;
  send: (input: Input) => Promise<boolean>;
}

export function Controls({ canAct, send }: Props): JSX.Element {
  const [text, setText] = useState('');
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!text) return;
    setText('');
    if (!(await send({ type: 'text', text }))) setText((since) => text + since);
  };
  return (
    <fieldset class="controls" disabled={!canAct} aria-label="Device controls">
      <div class="keys">
        {BUTTONS.map(([label, icon, key]) => (
          <button key={key} onClick={() => void send({ type: 'key', key })}>
            <Icon name={icon} />
            {label}
          </button>
        ))}
      </div>
      <form onSubmit={(event) => void submit(event)}>
        <input
          aria-label="Text to type"
          placeholder="Text to type"
          autocomplete="off"
          spellcheck={false}
          maxLength={10_000}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button>Type</button>
      </form>
      <p id="screen-help" class="muted">
        Click, drag, scroll or type on the screen. Esc is Back, and Tab leaves it.
      </p>
    </fieldset>
  );
}
