import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface Props {
  /** Without an icon, the notice shows that something is loading. */
  icon?: IconName;
  title: string;
  children?: ComponentChildren;
}

/** Fills a place that has nothing else to show. */
export function Notice({ icon, title, children }: Props): JSX.Element {
  return (
    <div class="notice" role="status">
      {icon ? <Icon name={icon} /> : <span class="spinner" />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}
