export { Catalogue } from '@thumbwright/runtime';
export { loadProfiles, profileOf, type ProfileName } from './profiles.ts';
