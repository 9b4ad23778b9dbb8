import { join } from 'node:path';
import { messageOf } from '@thumbwright/core';
import { Approvals, AuditLog, HostRoot, ShellAllowlist } from '@thumbwright/policy';
import type { Log, Settings } from '@thumbwright/settings';
import type { Policy } from '../gate/policy.ts';

export function approvalsIn(home: string): Approvals {
  return new Approvals(join(home, 'approvals'));
}

export function createPolicy(settings: Settings, log: Log): Policy {
  const { home, approval, approvalTimeoutMs, readOnly, allowApps, points } = settings;
  let troubled = false;
  const audit = new AuditLog(join(home, 'audit.jsonl'), (error) => {
    if (!troubled) log('error', `the audit log cannot be written: ${messageOf(error)}`);
    troubled = true;
  });
  return {
    approval,
    approvalTimeoutMs,
    readOnly,
    allowApps,
    points,
    shell: new ShellAllowlist(settings.shellAllowlist, {
      allowUnlisted: settings.allowUnlistedShell,
    }),
    hostRoot: new HostRoot(settings.hostRoot ?? process.cwd(), [home, ...settings.sourceFiles]),
    reach: {
      apis: settings.allowApis,
      variables: settings.allowEnv,
      scripts: settings.allowScripts,
      env: settings.env,
    },
    approvals: approvalsIn(home),
    audit,
  };
}
