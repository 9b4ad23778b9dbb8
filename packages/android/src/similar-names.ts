import { findSimilar } from '@thumbwright/core';

/** The few packages, permissions or keys that look most like the one given, best first. */
export function similarNames(given: string, names: readonly string[]): string[] {
  const wanted = given.toLowerCase();
  const alike = findSimilar(wanted, names, (name) => [name.toLowerCase()], 3);
  // The last part of a package name is often right when the rest is not, as in com.google.maps.
  const sharingAPart = findSimilar(wanted.slice(wanted.lastIndexOf('.') + 1), names, partsOf);
  return [...new Set([...alike, ...sharingAPart])].slice(0, 5);
}

/** Leaves out the first part of a package name, which is nearly always "com". */
function partsOf(name: string): string[] {
  return name
    .toLowerCase()
    .replace(/^\w+\./, '')
    .split(/[._]/);
}
