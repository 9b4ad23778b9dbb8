// What the tools are built from. It may change in any release.
export * from './apps/index.ts';
export { placeCall } from './comms/call.ts';
export { plainNumber } from './comms/intents.ts';
export { sendSms } from './comms/sms.ts';
export * from './device/index.ts';
export * from './diagnostics/index.ts';
export {
  findFile,
  lookAtFile,
  pullToDisk,
  pullToMemory,
  pushChecked,
  pushOver,
} from './files/transfer.ts';
