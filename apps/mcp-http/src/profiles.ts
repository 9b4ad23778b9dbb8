import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Grant } from '@thumbwright/http';
import { Catalogue, type Host, type Policy } from '@thumbwright/runtime';

/** A rig that was given no tokens has one user, so its flags hold for every caller. */
const hasOperatorsTools = ({ operator, anonymous }: Grant): boolean =>
  operator || anonymous === true;

/** A model's own confirmation is an approval too, so a plain token does not get `--approval model`. */
export function approvalFor(grant: Grant, { policy }: Host): Policy['approval'] {
  return policy.approval === 'model' && !hasOperatorsTools(grant) ? 'human' : policy.approval;
}

/** A token chooses among the profiles that the rig has on. */
export function catalogueFor(grant: Grant, host: Host): Catalogue {
  const on = [...host.catalogue.profiles, 'session'];
  const { profiles = on } = grant;
  const missing = profiles.find((name) => name !== 'all' && !on.includes(name));
  if (missing !== undefined) {
    const cause = `the token ${grant.name} has the profile ${quote(missing, 40)}, which the rig has not`;
    throw new ThumbwrightError('BAD_CONFIG', cause, 'Add it with --profile, or take it out.');
  }
  const wanted = profiles.includes('all') ? on : [...profiles, 'session'];
  return new Catalogue(host.profiles, wanted, {
    readOnly: host.policy.readOnly,
    approval: approvalFor(grant, host),
    remote: true,
    operator: hasOperatorsTools(grant),
  });
}
