import type { DisplayRow, Input } from '@thumbwright/http';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Notice } from '../notice.tsx';
import { explain } from '../words.ts';
import { Finger } from './finger.ts';
import { inputFor } from './keys.ts';
import type { View } from './view.ts';

const PHONE = { width: 1080, height: 2400 };

interface Props {
  view: View;
  display?: DisplayRow;
  canAct: boolean;
  send: (input: Input) => Promise<boolean>;
  children?: ComponentChildren;
}

/** The live picture, which takes the pointer and the keyboard. */
export function Screen({ view, display, canAct, send, children }: Props): JSX.Element {
  const finger = useRef<Finger | undefined>(undefined);
  const { width, height } = display ?? PHONE;
  // A secure screen cannot be seen, but it can be touched.
  const live = canAct && display !== undefined && (view.drawn ?? view.problem !== undefined);
  const end = (how: 'lift' | 'cancel', event?: PointerEvent): void => {
    if (event && event.pointerId !== finger.current?.pointerId) return;
    finger.current?.[how]();
    finger.current = undefined;
  };
  useEffect(() => () => end('cancel'), [view.place, width, height, live]);

  const press = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    if (!live || event.button !== 0 || finger.current) return;
    const glass = event.currentTarget;
    glass.setPointerCapture(event.pointerId);
    const locate = ({ clientX, clientY }: PointerEvent): { x: number; y: number } => {
      const box = glass.getBoundingClientRect();
      return {
        x: pixelAt((clientX - box.left) / box.width, width),
        y: pixelAt((clientY - box.top) / box.height, height),
      };
    };
    finger.current = new Finger(event, locate, (input) => void send(input));
  };
  const pass = (event: Event, input: Input | undefined): void => {
    if (!live || !input) return;
    event.preventDefault();
    void send(input);
  };

  return (
    <div class="well">
      <div class="bezel" style={{ '--ratio': String(width / height) }}>
        <div
          class={live ? 'glass live' : 'glass'}
          role="application"
          aria-label="Device screen"
          aria-describedby="screen-help"
          tabIndex={0}
          onPointerDown={press}
          onPointerMove={(event) => {
            if (event.pointerId === finger.current?.pointerId) finger.current.move(event);
          }}
          onPointerUp={(event) => end('lift', event)}
          onLostPointerCapture={(event) => end('cancel', event)}
          onKeyDown={(event) => pass(event, inputFor(event))}
          onPaste={(event) => {
            const text = event.clipboardData?.getData('text');
            pass(event, text ? { type: 'text', text } : undefined);
          }}
        >
          <canvas ref={view.canvas} hidden={!view.drawn || view.problem !== undefined} />
          <Cover view={view} display={display} />
        </div>
        {children}
      </div>
    </div>
  );
}

function Cover({ view, display }: Pick<Props, 'view' | 'display'>): JSX.Element | null {
  if (display?.on === false) {
    return (
      <Notice icon="power" title="The display is off">
        Wake turns it on.
      </Notice>
    );
  }
  if (view.problem) {
    return (
      <Notice icon="warning" title="No picture">
        {explain(view.problem)}
      </Notice>
    );
  }
  return view.drawn ? null : <Notice title="Waiting for a picture" />;
}

/** A drag may leave the picture, and then stays on its edge. */
function pixelAt(share: number, size: number): number {
  return Math.max(0, Math.min(size - 1, Math.floor(share * size)));
}
