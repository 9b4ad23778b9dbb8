import { hasCode } from '@thumbwright/core';
import type { ApprovalRequest, Approvals } from '@thumbwright/policy';
import type { Settings } from '@thumbwright/settings';
import { Rig } from './rig.ts';

/** A rig's approvals. They need an operator's token. */
export function approvalsOnRig(settings: Settings): Pick<Approvals, 'pending' | 'grant'> & {
  take(request: ApprovalRequest): Promise<boolean>;
} {
  const rig = new Rig(settings);
  const answer =
    (method: string) =>
    async ({ id }: ApprovalRequest): Promise<boolean> => {
      try {
        await rig.request(`approvals/${encodeURIComponent(id)}`, { method });
        return true;
      } catch (error) {
        if (hasCode(error, 'NOT_FOUND')) return false;
        throw error;
      }
    };
  return {
    pending: async () => (await (await rig.request('approvals')).json()) as ApprovalRequest[],
    grant: answer('POST'),
    take: answer('DELETE'),
  };
}
