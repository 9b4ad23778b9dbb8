import { join } from 'node:path';
import { checkHub, parseHubs, type Grant } from '@thumbwright/http';
import { Ledger, SessionSpend } from '@thumbwright/ledger';
import type { Catalogue, ClipboardOwners, Drivers, Host, OpenOptions } from '@thumbwright/runtime';
import { approvalFor, catalogueFor } from './profiles.ts';

/** What a token gives each of its sessions. */
export type Allowance = () => Pick<OpenOptions, 'devices' | 'ledger' | 'drivers' | 'policy'> & {
  catalogue: Catalogue;
};

/** Throws BAD_CONFIG for a token that asks for what the rig has not. */
export function allowanceOf(grant: Grant, host: Host, clipboards: ClipboardOwners): Allowance {
  const { name, devices, visionUsd: capUsd } = grant;
  const catalogue = catalogueFor(grant, host);
  const drivers = confinedDrivers(host);
  const path = join(host.settings.home, 'budgets', `${name}.jsonl`);
  // Without the rig's limit on calls, a budget would refuse every model of unknown price.
  const maxCalls = host.ledger?.maxCalls;
  const budget = capUsd === undefined ? undefined : new Ledger({ path, capUsd, maxCalls });
  return () => ({
    catalogue,
    devices,
    drivers,
    ledger:
      host.ledger && catalogue.profiles.includes('vision')
        ? new SessionSpend(host.ledger, budget)
        : false,
    policy: { approval: approvalFor(grant, host), remote: true, requester: name, clipboards },
  });
}

function confinedDrivers({ drivers, settings }: Host): Drivers {
  const hubs = parseHubs(settings.allowHubs);
  const checkUrl = (url: string | undefined): void => checkHub(url, hubs);
  const confine =
    (open: Drivers[string]): Drivers[string] =>
    (options) => {
      checkUrl(options.url);
      return open({ ...options, checkUrl });
    };
  return Object.fromEntries(Object.entries(drivers).map(([name, open]) => [name, confine(open)]));
}
