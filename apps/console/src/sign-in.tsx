import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export function SignIn(props: { refused: boolean; onToken: (token: string) => void }): JSX.Element {
  const [token, setToken] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onToken(token.trim());
  };
  return (
    <main class="alone">
      <form class="card form" onSubmit={submit}>
        <h2>Sign in</h2>
        <p class="muted">
          On a rig, enter an operator’s token, or open the link that it printed at start-up. For a
          mirror, open the link that <code>thumbwright mirror</code> printed; each run has a new
          one.
        </p>
        <label>
          Token
          <input
            type="password"
            required
            autofocus
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        {props.refused && (
          <p class="problem" role="alert">
            That is not an operator’s token for this console.
          </p>
        )}
        <button class="primary">Sign in</button>
      </form>
    </main>
  );
}
