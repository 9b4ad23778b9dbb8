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
  /** By device, why this tab's control has ended, unless the server says that it still has it. */
  ended: Record<string, DeviceRow['ended']>;
}

export const INITIAL: State = { status: 'connecting', skewMs: 0, approvals: [], ended: {} };

/** The devices that this tab has taken over. */
export function controlled({ devices = [] }: State): string[] {
  return devices.filter(({ driver }) => driver === 'you').map(({ id }) => id);
}

/** The server hands back the devices of a tab that it has lost. */
export function lose(state: State): State {
  const mine = controlled(state);
  const ended = { ...state.ended, ...Object.fromEntries(mine.map((id) => [id, 'lost' as const])) };
  const devices = state.devices?.map((row) =>
    mine.includes(row.id) ? { ...row, driver: undefined, ended: ended[row.id] } : row,
  );
  return { ...state, status: 'lost', devices, ended };
}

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
    case 'devices': {
      const ended = { ...state.ended };
      for (const { id, driver } of message.devices) if (driver === 'you') delete ended[id];
      const devices = message.devices.map((row) => ({ ...row, ended: row.ended ?? ended[row.id] }));
      return { ...state, devices, devicesProblem: message.problem, ended };
    }
    case 'approvals':
      return { ...state, approvals: message.approvals };
    case 'spend':
      return { ...state, spend: message.spend };
    case 'steps': {
      const rows = new Map([...(state.steps ?? []), ...message.steps].map((row) => [row.key, row]));
      return { ...state, steps: [...rows.values()].slice(-MAX_STEPS) };
    }
    default:
      return state;
  }
}
