export { Catalogue, type ToolListing } from './catalogue.ts';
export type { Opener, Sharing } from './devices.ts';
export { Dispatcher, type DispatcherOptions } from './dispatcher.ts';
export type { AskPerson, Policy } from './gate/policy.ts';
export { INSTRUCTIONS } from './instructions.ts';
export type { Reply } from './render/reply.ts';
export type { Finished, Profile } from './tool.ts';
export type { Progress } from './tool.ts';
export { ClipboardOwners } from './gate/clipboard-owners.ts';
