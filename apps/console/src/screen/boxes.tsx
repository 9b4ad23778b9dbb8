import type { DisplayRow, ElementRow } from '@thumbwright/http';
import type { JSX } from 'preact';

interface Props {
  elements: ElementRow[];
  display: DisplayRow;
  pointed?: string;
  onCopy: (text: string) => void;
}

/** Only the refs take clicks; the rest go through to the screen. The list beside it serves the keyboard. */
export function Boxes({ elements, display, pointed, onCopy }: Props): JSX.Element {
  const across = (pixels: number): string => `${(100 * pixels) / display.width}%`;
  const down = (pixels: number): string => `${(100 * pixels) / display.height}%`;
  return (
    <div class="boxes" aria-hidden="true">
      {elements.map(({ ref, target, bounds: { left, top, right, bottom } }) => (
        <div
          key={ref}
          class={ref === pointed ? 'box pointed' : 'box'}
          style={{
            left: across(left),
            top: down(top),
            width: across(right - left),
            height: down(bottom - top),
          }}
        >
          <button tabIndex={-1} title={`Copy ${target}`} onClick={() => onCopy(target)}>
            {ref}
          </button>
        </div>
      ))}
    </div>
  );
}
