export { collectDiagnostics, type Bundle, type BundleValues, type SectionName } from './bundle.ts';
export type { Crash } from './crash.ts';
export { readCrashes, type Crashes, type CrashQuery } from './crashes.ts';
export type { Exit } from './exit-info.ts';
export type { FrameTiming, Percentiles } from './frame-timing.ts';
export { measurePerformance, type Performance } from './performance.ts';
export type { Battery, Memory } from './readings.ts';
