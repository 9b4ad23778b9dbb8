import type { Profile } from '@thumbwright/runtime';
import { collectDiagnostics } from './collect.ts';
import { getCrashes } from './crashes.ts';
import { measurePerformance } from './performance.ts';

export const diagnostics: Profile = {
  name: 'diagnostics',
  tools: [collectDiagnostics, getCrashes, measurePerformance],
};
