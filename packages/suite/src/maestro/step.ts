// A step and its command refer to each other, so both are declared in types.ts.
export type { FlowState, FlowStep } from './types.ts';
