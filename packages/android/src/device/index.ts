export { SettingChanges, type Changed, type Undone } from './changes.ts';
export { configure, type Configuration } from './configure.ts';
export { explainDisplays } from './explain-displays.ts';
export type { Control } from './input-devices.ts';
export { inspectDevice, type DeviceFacts } from './inspect.ts';
export { readNotifications, type Notification } from './notifications.ts';
export { settingsOf, type Setting } from './settings.ts';
