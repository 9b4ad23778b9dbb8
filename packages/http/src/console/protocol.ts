// What the page and the server say to each other over one WebSocket. The page imports these types,
// so this file imports nothing. Text messages are JSON. A binary one is a frame: the number of its
// view in four big-endian bytes, then a JPEG.

export interface Problem {
  code: string;
  message: string;
  hint: string;
}

export interface DeviceRow {
  id: string;
  /** `device` when it is ready for use. */
  state: string;
  model?: string;
  remedy?: string;
  /** The session that has leased it. */
  holder?: string;
  /** The holder is another process, so a second reader of the tree would get in its way. */
  heldElsewhere?: boolean;
  /** How many others wait for it. */
  waiting: number;
  /** Set while a person has taken it over, in this tab or another. */
  driver?: 'you' | 'other';
  /** Why this tab no longer has control, if it did not hand back. The server knows only of `idle`. */
  ended?: 'idle' | 'lost' | 'away';
}

export interface DisplayRow {
  id: number;
  name: string;
  width: number;
  height: number;
  on: boolean;
}

export interface ElementRow {
  ref: string;
  role: string;
  label: string;
  /** What to write in a script: an id or a label where one is unique, or else the ref. */
  target: string;
  bounds: { left: number; top: number; right: number; bottom: number };
}

/** The elements of one display as a client last saw them. */
export interface Overlay {
  time: number;
  /** The display's size then. */
  width: number;
  height: number;
  elements: ElementRow[];
  leftOut: number;
  /** The refs whose part of the picture has changed since, or cannot be shown to be the same. */
  outdated: string[];
}

export interface StepRow {
  /** A row that is sent again replaces the one with its key. */
  key: number;
  time: number;
  /** The session's name. */
  caller: string;
  /** A person did it, at a console. */
  operator: boolean;
  tool: string;
  /** The arguments on one line, as the trace holds them: with secrets masked. */
  args: string;
  within?: string;
  device?: string;
  display?: number;
  durationMs: number;
  summary?: string;
  verdict?: string;
  error?: { code: string; message: string };
}

export interface ApprovalRow {
  id: string;
  device?: string;
  /** What the call would do, then a line for each argument. */
  lines: string[];
  expires: number;
}

export interface Spend {
  todayUsd: number;
  capUsd: number;
  calls: number;
  /** Those of the calls whose cost is unknown, and missing from `todayUsd`. */
  uncountedCalls: number;
}

export interface ConsoleKind {
  mode: 'rig' | 'mirror';
  /** Why this console cannot answer approvals, if it cannot. */
  cannotApprove?: string;
}

export interface Welcome extends ConsoleKind {
  /** The server's time of day, which every time in a row goes by. */
  now: number;
  /** A page that gives this when it has reloaded keeps what it had taken over. */
  tab: string;
  /** As in a `beat`. */
  clock: number;
  beatMs: number;
  /** Either side takes the other for gone after this much silence. A reload may take as long. */
  timeoutMs: number;
}

export type ServerMessage =
  | ({ type: 'welcome' } & Welcome)
  /** `clock` is the server's steady clock, in ms. */
  | { type: 'beat'; clock: number }
  | { type: 'devices'; devices: DeviceRow[]; problem?: Problem }
  | { type: 'approvals'; approvals: ApprovalRow[] }
  | { type: 'spend'; spend?: Spend }
  | { type: 'steps'; steps: StepRow[] }
  | { type: 'view'; view: number; displays: DisplayRow[]; problem?: Problem }
  | { type: 'overlay'; view: number; overlay?: Overlay }
  | { type: 'done'; id: number; text?: string; problem?: Problem };

export interface DisplayAddress {
  device: string;
  display: number;
}

export type TouchAction = 'down' | 'move' | 'up' | 'cancel';

/** Points are in device pixels. */
export type Input =
  | { type: 'tap'; x: number; y: number }
  | { type: 'touch'; action: TouchAction; x: number; y: number }
  | { type: 'key'; key: string }
  | { type: 'text'; text: string }
  | { type: 'read' };

/** Each is answered by one `done`. */
export type Command =
  | (Input & DisplayAddress)
  | { type: 'take'; device: string }
  | { type: 'give'; device: string }
  | { type: 'answer'; approval: string; approve: boolean }
  | { type: 'connect'; address: string; code?: string };

export type ClientMessage =
  | ({ type: 'watch'; view: number; fps: number } & DisplayAddress)
  | { type: 'unwatch' }
  /** The last frame has been drawn. No other is sent until then. */
  | { type: 'drawn'; view: number }
  /** `at` is when the person gave it, on the clock of the beats. One that is late is dropped. */
  | { type: 'command'; id: number; at: number; command: Command };
