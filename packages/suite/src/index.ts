export type * from './project/types.ts';
export type * from './run/types.ts';
export { exportTrace, type Exported, type Recorded } from './export/project.ts';
export { heal } from './heal/heal.ts';
export type { ToolCall, Workbench } from './heal/types.ts';
