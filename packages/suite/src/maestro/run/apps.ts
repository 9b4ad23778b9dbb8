// Finds the apps that flows name. Only their files and the variables given to the run count, since
// what a script stores may have come from a screen.
import { literalsIn, namesIn, partsOf, type Contents } from './walk.ts';

const PACKAGE = /^[a-z]\w*(\.[a-z]\w*)+$/i;
const MAX_VALUES = 50;

/** Each `appId` as written. */
export function appIdsIn({ flows, commands }: Contents): string[] {
  const ids = [
    ...[...flows].map(({ appId }) => appId),
    ...commands.map(({ written }) => written.appId),
  ];
  return [...new Set(ids.filter((id) => typeof id === 'string'))];
}

/** The package names that an `appId` may stand for, with these variables. */
export function packagesOf(appId: string, definitions: [string, string][]): string[] {
  const known = new Map<string, string[]>();
  function valuesOfVariable(name: string): string[] {
    if (!known.has(name)) {
      // A variable may be defined through itself, as in `APP: ${APP || 'com.example'}`.
      known.set(name, []);
      known.set(
        name,
        definitions.flatMap(([each, value]) => (each === name ? valuesOf(value) : [])),
      );
    }
    return known.get(name) ?? [];
  }
  function valuesOf(text: string): string[] {
    let values = [''];
    for (const [at, part] of partsOf(text).entries()) {
      const choices =
        at % 2 ? [...literalsIn(part), ...namesIn(part).flatMap(valuesOfVariable)] : [part];
      values = [...new Set(values.flatMap((start) => choices.map((end) => start + end)))].slice(
        0,
        MAX_VALUES,
      );
    }
    return values;
  }
  return valuesOf(appId).filter((value) => PACKAGE.test(value));
}
