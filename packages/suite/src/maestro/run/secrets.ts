// Finds the secrets of flows without running them. Those that scripts make are found as they run.
import { isRecord } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import { isSecretName, learnNamedSecrets } from '../script/secret-names.ts';
import { appIdsIn } from './apps.ts';
import { learnGiven } from './given-secrets.ts';
import {
  definitionsIn,
  literalsIn,
  partsOf,
  sourcesIn,
  variablesBehind,
  type Contents,
} from './walk.ts';

/** As in `output.password = 'x'` or `{ token: "x" }`. */
const ASSIGNMENT = /(\w{1,64})["']?\s{0,4}[=:]\s{0,4}(["'`])((?:(?!\2).){1,2000})\2/g;
/** As in `app://login?password=x`. A value with a `${…}` in it is not known yet. */
const PARAMETER = /[?&#]([\w-]{1,64})=([^&#\s"'`$]{1,2000})(?![^&#\s"'`])/g;

/** What a text says outright: all of it, or else the quoted texts in its expressions. */
function spelledOut(text: string): string[] {
  const parts = partsOf(text);
  return parts.length === 1 ? parts : parts.flatMap((part, at) => (at % 2 ? literalsIn(part) : []));
}

/** Learns the secrets that are given to the run or written in its flows, before anything can quote one. */
export function learnFlowSecrets(
  contents: Contents,
  given: Map<string, string>,
  secrets: Secrets,
  notices: string[],
): void {
  const definitions = definitionsIn(contents);
  const appIds = appIdsIn(contents);
  const ofApps = variablesBehind(appIds, definitions);
  for (const [name, value] of given) {
    const isApp = ofApps.has(name) || appIds.includes(value);
    const notice = isApp && !isSecretName(name) ? undefined : learnGiven(name, value, secrets);
    if (notice) notices.push(notice);
  }
  // The `arguments` of launchApp often sign a user in.
  const extras = contents.commands.map(({ written }) => written.arguments).filter(isRecord);
  for (const [name, value] of [...definitions, ...extras.flatMap((each) => Object.entries(each))])
    for (const text of spelledOut(String(value))) learnNamedSecrets({ [name]: text }, secrets);
  for (const source of sourcesIn(contents)) {
    for (const [, name = '', , value = ''] of source.matchAll(ASSIGNMENT))
      learnNamedSecrets({ [name]: value }, secrets);
    for (const [, name = '', value] of source.matchAll(PARAMETER))
      learnNamedSecrets({ [name]: value }, secrets);
  }
}
