import { exactUptime } from '../../system/clock.ts';
import type { Phone } from '../../system/phone.ts';

const WOKE_AT = 9000;

export const power = (phone: Phone): string[] => [
  'POWER MANAGER (dumpsys power)',
  '',
  'Power Manager State:',
  `  mWakefulness=${phone.faults.screenOff ? 'Asleep' : 'Awake'}`,
  `  mLastWakeTime=${WOKE_AT} (${Math.floor(exactUptime()) - WOKE_AT} ms ago)`,
];
