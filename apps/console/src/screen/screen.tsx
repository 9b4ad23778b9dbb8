import type { DisplayRow, Input } from '@thumbwright/http';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Notice } from '../notice.tsx';
import { explain } from '../words.ts';
import { PHONE } from './arrangement.ts';
import { Finger } from './finger.ts';
import { inputFor } from './keys.ts';
import type { View } from './view.ts';
import { Wheel } from './wheel.ts';

const REFUSAL_MS = 4000;
/** In CSS pixels, for a wheel that counts in lines. */
const LINE = 32;

interface Props {
  view: View;
  display?: DisplayRow;
  /** Why the person cannot act, and what to do about it. Undefined if they can. */
  refusal?: string;
  send: (input: Input) => Promise<boolean>;
  children?: ComponentChildren;
}

/** The live picture, which takes the pointer and the keyboard. */
export function Screen({ view, display, refusal, send, children }: Props): JSX.Element {
  const finger = useRef<Finger | undefined>(undefined);
  const { width, height } = display ?? PHONE;
  // A secure screen cannot be seen, but it can be touched.
  const live = !refusal && display !== undefined && (view.drawn ?? view.problem !== undefined);
  const wheel = useMemo(
    () => new Wheel({ width, height }, send),
    [view.place, width, height, live],
  );
  const [refusedAt, refuse] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => refuse(undefined), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusedAt]);
  /** Whether input may go out. If someone else has the device, the person is told. */
  const admit = (event: Event): boolean => {
    if (refusal) refuse(event.timeStamp);
    return live;
  };
  const end = (how: 'lift' | 'cancel', event?: PointerEvent): void => {
    if (event && event.pointerId !== finger.current?.pointerId) return;
    finger.current?.[how]();
    finger.current = undefined;
  };
  useEffect(
    () => () => {
      end('cancel');
      wheel.stop();
    },
    [wheel],
  );

  const locate = (glass: Element, { clientX, clientY }: MouseEvent): { x: number; y: number } => {
    const box = glass.getBoundingClientRect();
    return {
      x: pixelAt((clientX - box.left) / box.width, width),
      y: pixelAt((clientY - box.top) / box.height, height),
    };
  };
  const press = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    if (event.button !== 0 || finger.current || !admit(event)) return;
    const glass = event.currentTarget;
    glass.setPointerCapture(event.pointerId);
    wheel.stop();
    finger.current = new Finger(
      event,
      (at) => locate(glass, at),
      (input) => void send(input),
    );
  };
  const turn = (event: WheelEvent & { currentTarget: HTMLElement }): void => {
    // Ctrl with the wheel, and a pinch, zoom the page.
    if (event.ctrlKey) return;
    event.preventDefault();
    if (finger.current || !admit(event)) return;
    const glass = event.currentTarget;
    const unit = [1, LINE, glass.clientHeight][event.deltaMode] ?? 1;
    const scale = (unit * width) / glass.clientWidth;
    const [x, y] = [event.deltaX * scale, event.deltaY * scale];
    wheel.turn(locate(glass, event), event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y });
  };
  const pass = (event: Event, input: Input | undefined): void => {
    if (!input) return;
    event.preventDefault();
    if (admit(event)) void send(input);
  };

  return (
    <div class="well" style={{ '--ratio': String(width / height) }}>
      <div class="bezel">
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
          onWheel={turn}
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
        <div aria-live="assertive">
          {refusal && refusedAt !== undefined && <p class="refusal">{refusal}</p>}
        </div>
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
