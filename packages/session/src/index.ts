export { ARTIFACT_URI, type Artifact, type Artifacts } from './artifacts.ts';
export type { Job } from './jobs.ts';
export {
  artifactsIn,
  Session,
  type DeviceState,
  type SessionOptions,
  type Shown,
} from './session.ts';
export { Sightings, type Sighting } from './sightings.ts';
export type { Step } from './trace.ts';
