import type { Approvals, AuditLog, HostRoot, ShellAllowlist } from '@thumbwright/policy';
import type { ClipboardOwners } from './clipboard-owners.ts';

/** What the operator allows. */
export interface Policy {
  approval: 'human' | 'model' | 'auto';
  /** How long a preview can be approved, and then how long the approval can be used. */
  approvalTimeoutMs: number;
  /** On a rig, where only an operator approves. */
  remote?: boolean;
  /** On a rig, the name of the session's token. Its approvals and its clipboard are no other's. */
  requester?: string;
  /** Shared by the sessions of a rig. */
  clipboards?: ClipboardOwners;
  readOnly: boolean;
  /** Packages, or prefixes that end in `.*`. With none, every app is allowed. */
  allowApps: readonly string[];
  points: boolean;
  shell: ShellAllowlist;
  hostRoot: HostRoot;
  /** What a suite may reach beyond its device and the host root. `variables` names those of `env`. */
  reach: {
    apis: readonly string[];
    variables: readonly string[];
    scripts: boolean;
    env: NodeJS.ProcessEnv;
  };
  approvals: Approvals;
  audit: AuditLog;
}

/** Puts a question to the person behind the client. Undefined when no answer came. */
export type AskPerson = (question: string, signal: AbortSignal) => Promise<boolean | undefined>;
