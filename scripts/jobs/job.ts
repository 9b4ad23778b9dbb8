import type { AppState } from './app-state.ts';
import type { User } from './user.ts';

export const BACKENDS = ['agent', 'adb'] as const;
export type Backend = (typeof BACKENDS)[number];

/** A goal, the calls that a coding agent makes to reach it, and the state that proves it. */
export interface Job {
  name: string;
  app: string;
  /** The activity that is open at the start. Without one, the job launches the app itself. */
  screen?: string;
  /** In the set that the tests run. */
  quick?: boolean;
  /** For what plain adb is documented to refuse, such as Unicode. */
  agentOnly?: boolean;
  steps(user: User): Promise<unknown>;
  /** The judge. It sees the app, and none of the replies. */
  read(app: AppState): unknown;
  expected: unknown;
}

export const jobsOf = (app: string, jobs: Omit<Job, 'app'>[]): Job[] =>
  jobs.map((job) => ({ ...job, app }));

export const runsOn = (job: Job, backend: Backend): boolean =>
  backend === 'agent' || !job.agentOnly;
