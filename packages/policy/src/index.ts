export {
  Approvals,
  digestJson,
  type Answer,
  type ApprovalRequest,
  type ApprovalSubject,
} from './approvals.ts';
export { AuditLog, type AuditEntry } from './audit-log.ts';
export { maskCredentials, namedCredentialsIn } from './credentials.ts';
export { denied } from './denied.ts';
export { describeSubject } from './describe.ts';
export { confineOnDevice } from './device-path.ts';
export { HostRoot } from './host-root.ts';
export { looksSecret, maskExtra, namesSecret, splitExtra, wordsOfName } from './looks-secret.ts';
export { resetsIn } from './resets.ts';
export { MASK, Secrets, SHORTEST_SECRET } from './secrets.ts';
export { ShellAllowlist, type ShellCommand } from './shell/allowlist.ts';
export { splitCommand } from './shell/split.ts';
