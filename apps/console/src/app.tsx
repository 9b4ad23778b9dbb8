import type { Command } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Connection } from './connection.ts';
import { Header } from './header.tsx';
import { Notice } from './notice.tsx';
import { SignIn } from './sign-in.tsx';
import { useTitle } from './title.ts';
import { Toast, type Message } from './toast.tsx';
import { explain } from './words.ts';
import { Workspace } from './workspace.tsx';

export function App({ connection }: { connection: Connection }): JSX.Element {
  const [state, setState] = useState(connection.state);
  const [message, say] = useState<Message>();
  useLayoutEffect(() => {
    connection.onChange = setState;
  }, [connection]);
  const { status, welcome } = state;
  useTitle(state, message?.stays ?? false);

  const run = async (command: Command): Promise<boolean> => {
    const { problem, text } = await connection.run(command);
    const stays = 'display' in command && command.type !== 'read';
    // The page cancels touches by itself, as when the connection is lost, and that must not hide the reason.
    if (command.type === 'touch' && command.action === 'cancel') return !problem;
    if (problem) say({ text: explain(problem), tone: 'bad', stays });
    else if (text) say({ text, tone: 'fine' });
    return !problem;
  };

  return (
    <>
      <Header state={state} />
      {status === 'lost' && (
        <div class="lost" role="alert">
          <span>
            <strong>The server cannot be reached.</strong> Trying again…
          </span>
          <button onClick={() => connection.connect()}>Try now</button>
        </div>
      )}
      {status === 'locked' || status === 'refused' ? (
        <SignIn refused={status === 'refused'} onToken={(token) => connection.connect(token)} />
      ) : welcome ? (
        <Workspace connection={connection} state={state} run={run} say={say} />
      ) : (
        <main class="alone">
          <Notice title="Connecting" />
        </main>
      )}
      <Toast message={message} onClose={() => say(undefined)} />
    </>
  );
}
