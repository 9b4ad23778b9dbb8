import type { Axis } from '@thumbwright/core';

/** `MotionEvent.AXIS_*`, as Android maps a standard pad. */
export const AXES: Record<Axis, number> = {
  left_x: 0,
  left_y: 1,
  right_x: 11,
  right_y: 14,
  left_trigger: 17,
  right_trigger: 18,
};
