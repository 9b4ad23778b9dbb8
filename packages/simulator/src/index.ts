export type { GameState } from './apps/game/index.ts';
export { SimulatedDevice, type DeviceOptions } from './device.ts';
export type { Faults } from './faults.ts';
export { buildApk, type ApkOptions } from './packages/build-apk.ts';
export { writeScrcpyServer } from './scrcpy/server-file.ts';
export { startSimulator, type Simulator, type SimulatorOptions } from './simulator.ts';
export type { AxesEvent, InputEvent, KeyEvent, TextEvent, TouchEvent } from './system/events.ts';
export type { SavedState } from './system/saved-state.ts';
export type { Latency } from './timings.ts';
