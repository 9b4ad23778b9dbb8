import type {
  ApprovalRow,
  DeviceRow,
  Problem,
  ServerMessage,
  Spend,
  StepRow,
  Welcome,
} from '@thumbwright/http';

const MAX_STEPS = 500;

/** `locked` waits for a token, and `refused` for a better one. */
export type Status = 'connecting' | 'open' | 'lost' | 'locked' | 'refused';

/** What the server has said. A part that is undefined is still loading. */
export interface State {
  status: Status;
  welcome?: Welcome;
  /** How far the server's clock is ahead of ours. */
  skewMs: number;
  devices?: DeviceRow[];
  devicesProblem?: Problem;
  approvals: ApprovalRow[];
  spend?: Spend;
  steps?: StepRow[];
}

export const INITIAL: State = { status: 'connecting', skewMs: 0, approvals: [] };

export function reduce(state: State, message: ServerMessage): State {
  switch (message.type) {
    case 'welcome':
      // The server sends its recent steps again on each connection.
      return {
        ...state,
        status: 'open',
        welcome: message,
        skewMs: message.now - Date.now(),
        steps: undefined,
      };
    case 'devices':
      return { ...state, devices: message.devices, devicesProblem: message.problem };
    case 'approvals':
      return { ...state, approvals: message.approvals };
    case 'spend':
      return { ...state, spend: message.spend };
    case 'steps':
      return { ...state, steps: [...(state.steps ?? []), ...message.steps].slice(-MAX_STEPS) };
    default:
      return state;
  }
}
