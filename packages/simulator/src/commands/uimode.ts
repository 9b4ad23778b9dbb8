import { service } from '../shell/command.ts';

export const uimode = service({
  night([mode], { phone, out, err }) {
    const { preferences, faults } = phone;
    if (mode !== undefined && !/^(yes|no|auto|custom(_schedule|_bedtime)?)$/.test(mode)) {
      err("Error: mode must be 'yes', 'no', or 'auto'\n");
      return 255;
    }
    if (!faults.nightModeLocked) preferences.night = mode ?? preferences.night;
    out(`Night mode: ${preferences.night}\n`);
    return 0;
  },
});
