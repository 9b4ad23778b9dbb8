import type { DisplayRow, Overlay, Problem } from '@thumbwright/http';
import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Connection } from '../connection.ts';
import { useKept } from '../kept.ts';

export const FRAME_RATES = [1, 2, 5, 10, 15, 30];

interface Shown {
  /** The device and display that the rest belongs to. */
  place?: string;
  displays?: DisplayRow[];
  problem?: Problem;
  overlay?: Overlay;
  drawn?: boolean;
}

export interface View extends Shown {
  canvas: RefObject<HTMLCanvasElement | null>;
  displayId: number;
  showDisplay: (id: number) => void;
  fps: number;
  setFps: (fps: number) => void;
}

let lastView = 0;

/** Keeps a canvas up to date with one display, for as long as the tab can be seen. */
export function useView(connection: Connection, device: string | undefined): View {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [displayOf, setDisplayOf] = useKept<[device: string, display: number][]>('displays', []);
  const [fps, setFps] = useKept('fps', 10);
  const [shown, setShown] = useState<Shown>({});
  const visible = useVisible();
  const display = new Map(displayOf).get(device ?? '') ?? 0;
  const place = `${display} ${device}`;

  useEffect(() => {
    if (device === undefined || !visible) return undefined;
    const view = ++lastView;
    const update = (more: Shown): void =>
      setShown((old) => ({ ...(old.place === place ? old : { place }), ...more }));
    const draw = async (jpeg: Blob): Promise<void> => {
      const picture = await createImageBitmap(jpeg);
      if (canvas.current && view === lastView) {
        canvas.current.width = picture.width;
        canvas.current.height = picture.height;
        canvas.current.getContext('2d')?.drawImage(picture, 0, 0);
        setShown((old) => (old.drawn ? old : { ...old, drawn: true }));
      }
      picture.close();
    };
    const stop = connection.listen((message) => {
      if (!('view' in message) || message.view !== view) return;
      if (message.type === 'view') update({ displays: message.displays, problem: message.problem });
      else if (message.type === 'overlay') update({ overlay: message.overlay });
      else void draw(message.jpeg).finally(() => connection.send({ type: 'drawn', view }));
    });
    connection.send({ type: 'watch', view, device, display, fps });
    return () => {
      stop();
      connection.send({ type: 'unwatch' });
    };
  }, [connection, device, display, fps, visible]);

  return {
    ...(shown.place === place && shown),
    // The buttons for the displays stay in place, and keep the focus, while another one loads.
    displays: shown.place?.endsWith(` ${device}`) ? shown.displays : undefined,
    canvas,
    displayId: display,
    showDisplay: (id) => setDisplayOf([...new Map(displayOf).set(device ?? '', id)]),
    fps,
    setFps,
  };
}

function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = (): void => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return visible;
}
