import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Connection, Outcome } from '../connection.ts';
import { Icon } from '../icon.tsx';
import { explain } from '../words.ts';

/** Android pairs on one port and takes connections on another, so this is two steps in one form. */
export function Pairing({ connection }: { connection: Connection }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [address, setAddress] = useState('');
  const [code, setCode] = useState('');
  const [outcome, setOutcome] = useState<Outcome | 'busy'>({});
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (outcome === 'busy') return;
    setOutcome('busy');
    const result = await connection.run({
      type: 'connect',
      address: address.trim(),
      code: code || undefined,
    });
    setOutcome(result);
    if (result.problem || !code) return;
    setCode('');
    setAddress(address.replace(/\d+\s*$/, ''));
  };
  const open = (): void => {
    setOutcome({});
    dialog.current?.showModal();
  };
  return (
    <>
      <button class="pair" title="Pair over Wi-Fi" onClick={open}>
        <Icon name="wifi" />
        <span>Pair over Wi-Fi</span>
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="pairing-title">
        <form class="form" onSubmit={(event) => void submit(event)}>
          <h2 id="pairing-title">Pair over Wi-Fi</h2>
          <p class="muted">
            On the phone, open Developer options, Wireless debugging, Pair device with pairing code.
            For a phone that is already paired, leave the code empty.
          </p>
          <label>
            IP address and port
            <input
              required
              placeholder="192.168.1.20:37099"
              autocomplete="off"
              value={address}
              onInput={(event) => setAddress(event.currentTarget.value)}
            />
          </label>
          <label>
            Pairing code
            <input
              inputMode="numeric"
              pattern="\d{6}"
              title="Six digits"
              placeholder="Six digits"
              autocomplete="off"
              value={code}
              onInput={(event) => setCode(event.currentTarget.value.trim())}
            />
          </label>
          {outcome !== 'busy' && (outcome.problem ?? outcome.text) && (
            <p class={outcome.problem ? 'problem' : 'success'} role="alert">
              {outcome.problem ? explain(outcome.problem) : outcome.text}
            </p>
          )}
          <div class="actions">
            <button type="button" onClick={() => dialog.current?.close()}>
              Close
            </button>
            <button class="primary" aria-busy={outcome === 'busy'}>
              {code ? 'Pair' : 'Connect'}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
