import { useEffect, useMemo, useRef, useState } from 'preact/hooks';

/** Longer than a double click. */
const PAUSE_MS = 700;
/** In CSS pixels: how far the second half of a double click or tap may stray. */
const SLOP = 16;

interface ButtonProps {
  'aria-disabled': boolean;
  onClick: (event: MouseEvent) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/**
 * Gives the props for buttons of which one press must have one effect. They rest while an action runs,
 * and for a moment after `meaning` changes, as a press may have been meant for what was there before.
 * They are not `disabled`, which would take the keyboard's focus from them.
 */
export function useOneClick(meaning: string): (action: () => Promise<unknown>) => ButtonProps {
  const shown = useMemo(() => ({ meaning }), [meaning]);
  const [armedFor, arm] = useState<object>();
  const [busy, setBusy] = useState(false);
  // Two clicks can come before the next render.
  const running = useRef(false);
  useEffect(() => {
    const timer = setTimeout(() => arm(shown), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (action) => ({
    'aria-disabled': busy || armedFor !== shown,
    onKeyDown(event) {
      if (event.repeat && event.key === 'Enter') event.preventDefault();
    },
    onClick(event) {
      if (running.current || armedFor !== shown || event.detail > 1) return;
      setBusy((running.current = true));
      if (event.detail === 1) ignoreSecondClick(event);
      const pause = new Promise((over) => setTimeout(over, PAUSE_MS));
      void Promise.all([action(), pause]).then(() => setBusy((running.current = false)));
    },
  });
}

/** Whatever moves under the pointer, such as the device's screen, must not get the second click either. */
function ignoreSecondClick(first: MouseEvent): void {
  const ignore = (event: MouseEvent): void => {
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > SLOP) return;
    event.stopPropagation();
    event.preventDefault();
  };
  const options = { capture: true, signal: AbortSignal.timeout(PAUSE_MS - 200) };
  addEventListener('pointerdown', ignore, options);
  addEventListener('click', ignore, options);
}
