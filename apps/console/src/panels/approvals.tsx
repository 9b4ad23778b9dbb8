import type { ApprovalRow, Command } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useOneClick } from '../one-click.ts';
import type { State } from '../state.ts';

interface Props {
  state: State;
  run: (command: Command) => Promise<boolean>;
}

export function Approvals({ state: { approvals, welcome, skewMs }, run }: Props): JSX.Element {
  // A card that has just appeared or moved may lie under a click that was meant for another.
  const once = useOneClick(approvals.map(({ id }) => id).join());
  const barred = welcome?.cannotApprove !== undefined;
  const answer = (approval: string, approve: boolean): ReturnType<typeof once> =>
    once(() => run({ type: 'answer', approval, approve }));
  return (
    <section class="approvals" aria-labelledby="approvals-title">
      <h2 id="approvals-title" class="heading">
        Approvals <span class="count">{approvals.length}</span>
      </h2>
      {approvals.length === 0 && <p class="muted">Nothing is waiting for you.</p>}
      <ul aria-live="polite">
        {approvals.map(({ id, expires, lines: [title, ...details] }) => (
          <li key={id} class="approval">
            <strong>{title}</strong>
            <pre>{details.map((line) => line.trimStart()).join('\n')}</pre>
            {welcome?.cannotApprove && <p class="muted">{welcome.cannotApprove}</p>}
            <div class="actions">
              <Countdown expires={expires - skewMs} />
              <button disabled={barred} {...answer(id, false)}>
                Deny
              </button>
              <button class="primary" disabled={barred} {...answer(id, true)}>
                Approve
              </button>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Countdown({ expires }: Pick<ApprovalRow, 'expires'>): JSX.Element {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((expires - now) / 1000));
  return (
    <span class="muted" role="timer" aria-live="off">
      Expires in {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}
