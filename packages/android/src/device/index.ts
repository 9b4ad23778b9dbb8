export { Changes, type Changed, type Undone } from './changes.ts';
export { configure, type Configuration } from './configure.ts';
export { explainDisplays } from './display-evidence.ts';
export {
  controlsOf,
  parseEventDevices,
  parseInputDevices,
  parseViewports,
} from './input-devices.ts';
export type { Control } from './input-devices.ts';
export { inspectDevice, type DeviceFacts } from './inspect.ts';
export { parseNotifications, readNotifications, type Notification } from './notifications.ts';
export { settingsOf, type Setting } from './settings.ts';
export { buildOf, parseProperties } from './properties.ts';
