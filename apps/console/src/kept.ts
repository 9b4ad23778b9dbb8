import { useState } from 'preact/hooks';

// What outlasts a reload. It is kept for this tab alone.

export function recall<T>(name: string): T | undefined {
  const text = sessionStorage.getItem(`thumbwright-${name}`);
  return text ? (JSON.parse(text) as T) : undefined;
}

export function keep(name: string, value: unknown): void {
  sessionStorage.setItem(`thumbwright-${name}`, value === undefined ? '' : JSON.stringify(value));
}

/** Like `useState`, for a value that JSON can hold. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recall<T>(name) ?? initial);
  const change = (next: T): void => {
    keep(name, next);
    setValue(next);
  };
  return [value, change];
}
