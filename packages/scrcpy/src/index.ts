export { findScrcpy, type FindOptions, type ScrcpyInstall, type ServerFile } from './find.ts';
export { startMirror, type Mirror, type MirrorOptions } from './mirror.ts';
export { longestRecording, recordScreen } from './record.ts';
export { ScrcpySession, type SessionOptions, type SessionStatus } from './session.ts';
export type { FrameRequest } from './video/video.ts';
