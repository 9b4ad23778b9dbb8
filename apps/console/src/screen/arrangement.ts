import type { Size } from './size.ts';

/** In CSS pixels: about what the controls take beside the screen or around it, and the margins. */
const TAKEN = { beside: 250, around: 190, across: 28, down: 64 };
/** The controls leave room for a list below them in a stage of this size. */
const ROOMY = { width: 700, height: 640 };

/** The shape that is shown until the display's own is known. */
export const PHONE = { width: 1080, height: 2400 };

/** Puts the controls wherever they leave the larger picture. */
export function arrange(
  stage: Size,
  display: Size = PHONE,
): { beside: boolean; roomForList: boolean } {
  const widthIn = (width: number, height: number): number =>
    Math.min(width - TAKEN.across, ((height - TAKEN.down) * display.width) / display.height);
  const beside =
    stage.width > 0 &&
    widthIn(stage.width - TAKEN.beside, stage.height) >
      widthIn(stage.width, stage.height - TAKEN.around);
  return {
    beside,
    roomForList: beside && stage.width >= ROOMY.width && stage.height >= ROOMY.height,
  };
}
