export { collectDiagnostics, type BundleValues, type SectionName } from './bundle.ts';
export { readCrashes, type Crashes } from './crashes.ts';
export type { FrameTiming, Percentiles } from './frame-timing.ts';
export { measurePerformance } from './performance.ts';
export type { Battery, Memory } from './readings.ts';
