import type { ElementRow, Input, Overlay } from '@thumbwright/http';
import type { JSX } from 'preact';
import { Icon } from '../icon.tsx';
import { Notice } from '../notice.tsx';
import { clock } from '../words.ts';

interface Props {
  overlay?: Overlay;
  canAct: boolean;
  canRead: boolean;
  send: (input: Input) => Promise<boolean>;
  onCopy: (text: string) => void;
  point: (ref: string | undefined) => void;
}

export function Elements({ overlay, canAct, canRead, send, onCopy, point }: Props): JSX.Element {
  const tap = ({ left, top, right, bottom }: ElementRow['bounds']): void =>
    void send({ type: 'tap', x: (left + right) >> 1, y: (top + bottom) >> 1 });
  return (
    <section class="elements" aria-labelledby="elements-title">
      <div class="heading">
        <h2 id="elements-title">Elements</h2>
        {overlay && <span class="aside">as read at {clock(overlay.time)}</span>}
        {Boolean(overlay?.outdated.length) && (
          <span class="tag warn" title="The screen may have changed since">
            outdated
          </span>
        )}
        {canRead && (
          <button class="small" onClick={() => void send({ type: 'read' })}>
            Read now
          </button>
        )}
      </div>
      {!overlay?.elements.length ? (
        <Notice icon="frame" title={overlay ? 'No elements here' : 'Not read yet'}>
          These are the elements that an agent last saw on this display.
        </Notice>
      ) : (
        <ul onPointerLeave={() => point(undefined)} onFocusOut={() => point(undefined)}>
          {overlay.elements.map(({ ref, role, label, target, bounds }) => (
            <li key={ref} onPointerEnter={() => point(ref)} onFocusIn={() => point(ref)}>
              <button
                class="quiet element"
                aria-label={`Copy the target of ${ref} ${role} ${label}`}
                title={`Copy ${target}`}
                onClick={() => onCopy(target)}
              >
                <code>{ref}</code>
                <span class="muted">{role}</span>
                <bdi>{label}</bdi>
                <Icon name="copy" />
              </button>
              {canAct && (
                <button
                  class="small"
                  disabled={overlay.outdated.includes(ref)}
                  aria-label={`Tap ${ref}`}
                  onClick={() => tap(bounds)}
                >
                  Tap
                </button>
              )}
            </li>
          ))}
          {overlay.leftOut > 0 && <li class="muted">{overlay.leftOut} more are left out.</li>}
        </ul>
      )}
    </section>
  );
}
