import type { ElementRow, Overlay } from '@thumbwright/http';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { placeBadges } from './badges.ts';
import { useSize } from './size.ts';

type Rect = ElementRow['bounds'];

const styleOf = ({ left, top, right, bottom }: Rect): Record<string, string> => ({
  left: `${left}px`,
  top: `${top}px`,
  width: `${right - left}px`,
  height: `${bottom - top}px`,
});

/** Nothing here takes a click: all go through to the screen. The list beside it copies targets. */
export function Boxes({ overlay, pointed }: { overlay: Overlay; pointed?: string }): JSX.Element {
  const [layer, size] = useSize<HTMLDivElement>();
  const [boxes, badges] = useMemo(() => {
    const [across, down] = [size.width / overlay.width, size.height / overlay.height];
    const all = new Map<string, Rect>();
    for (const { ref, bounds } of overlay.elements) {
      const [left, right] = [bounds.left * across, bounds.right * across];
      all.set(ref, { left, right, top: bounds.top * down, bottom: bounds.bottom * down });
    }
    // Outdated boxes keep their places, so that the other badges do not move.
    return [all, placeBadges(all, size)];
  }, [overlay, size]);
  const current = ([ref]: [string, Rect]): boolean => !overlay.outdated.includes(ref);
  return (
    <div class="boxes" ref={layer} aria-hidden="true">
      {[...boxes].filter(current).map(([ref, box]) => (
        <div key={ref} class={ref === pointed ? 'box pointed' : 'box'} style={styleOf(box)} />
      ))}
      {[...badges].filter(current).map(([ref, place]) => (
        <span key={`badge ${ref}`} class="badge" style={styleOf(place)}>
          {ref}
        </span>
      ))}
    </div>
  );
}
