import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Icon } from './icon.tsx';

const SHOWN_MS = { fine: 3500, bad: 10_000 };

export interface Message {
  text: string;
  tone: 'fine' | 'bad';
  /** It tells of input that failed, and stays until it is dismissed. */
  stays?: boolean;
}

export type Say = (message: Message) => void;

export function Toast(props: { message?: Message; onClose: () => void }): JSX.Element {
  const { message, onClose } = props;
  useEffect(() => {
    const timer =
      message && !message.stays ? setTimeout(onClose, SHOWN_MS[message.tone]) : undefined;
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="toasts" aria-live="polite">
      {message && (
        <div class={`toast ${message.tone}`}>
          <span>{message.text}</span>
          <button class="quiet square" aria-label="Dismiss" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}

export async function copy(text: string, say: Say): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say({ text: `Copied ${text}`, tone: 'fine' });
  } catch {
    // Browsers give a page the clipboard only over HTTPS or on loopback.
    say({ text: `This page cannot reach the clipboard. Copy it from here: ${text}`, tone: 'bad' });
  }
}
