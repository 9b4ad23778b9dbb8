import type { Faults } from '../faults.ts';
import { rect, type Rect, type Size } from '../ui/rect.ts';

/** What `wm` can change. Zero means no override. */
export interface DisplaySettings {
  /** The user's rotation, which an app can overrule. */
  rotation: number;
  rotationLocked: boolean;
  width: number;
  height: number;
  density: number;
}

interface Panel {
  id: number;
  physicalId: string;
  name: string;
  type: 'INTERNAL' | 'EXTERNAL' | 'VIRTUAL';
  port: number;
  size: Size;
  density: number;
  /** It shows another display's picture, and holds no windows. */
  mirror?: boolean;
}

type Power = Pick<Faults, 'screenOff'>;

export class Display {
  readonly id: number;
  readonly panel: Panel;
  settings: DisplaySettings = {
    rotation: 0,
    rotationLocked: false,
    width: 0,
    height: 0,
    density: 0,
  };

  /** How the device is held, which decides the rotation while that is not locked. */
  heldRotation?: number;
  /** Whether the activity in front asks for landscape. */
  wantsLandscape = (): boolean => false;

  private readonly power: Power;

  constructor(panel: Panel, power: Power = { screenOff: false }) {
    this.power = power;
    this.id = panel.id;
    this.panel = panel;
  }

  get isMain(): boolean {
    return this.id === 0;
  }

  get isOn(): boolean {
    return !this.power.screenOff;
  }

  get uniqueId(): string {
    const { type, name, physicalId } = this.panel;
    return type === 'VIRTUAL' ? `virtual:com.android.shell,2000,${name},0` : `local:${physicalId}`;
  }

  /** The quarter turns that the display has now. */
  get rotation(): number {
    const { width, height } = this.unrotatedSize;
    if (height > width && this.wantsLandscape()) return 1;
    const { rotation, rotationLocked } = this.settings;
    return rotationLocked ? rotation : (this.heldRotation ?? rotation);
  }

  lockRotation(rotation: number): void {
    Object.assign(this.settings, { rotation, rotationLocked: true });
  }

  /** The display returns to how it is held, which is upright unless a test has turned it. */
  freeRotation(): void {
    Object.assign(this.settings, { rotation: 0, rotationLocked: false });
  }

  get unrotatedSize(): Size {
    const { width, height } = this.settings;
    return width > 0 && height > 0 ? { width, height } : this.panel.size;
  }

  /** The space that input, bounds and screenshots share. */
  get size(): Size {
    const { width, height } = this.unrotatedSize;
    return this.rotation % 2 === 0 ? { width, height } : { width: height, height: width };
  }

  get bounds(): Rect {
    return rect(0, 0, this.size.width, this.size.height);
  }

  get density(): number {
    return this.settings.density || this.panel.density;
  }

  /** Pixels per dp. */
  get scale(): number {
    return this.density / 160;
  }
}

// The low byte of a physical id is its port. Neither port equals the logical id.
export function mainDisplay(size: Size, density: number, power: Power): Display {
  const physicalId = '4619827259835644801';
  const name = 'Built-in Screen';
  return new Display(
    { id: 0, physicalId, port: 129, type: 'INTERNAL', name, size, density },
    power,
  );
}

export function secondDisplay(): Display {
  return new Display({
    id: 2,
    physicalId: '4619827551948147201',
    port: 1,
    type: 'EXTERNAL',
    name: 'HDMI Screen',
    size: { width: 1280, height: 720 },
    density: 240,
  });
}

export function virtualDisplay(): Display {
  return new Display({
    id: 5,
    physicalId: '11529215046816944133',
    port: 0,
    type: 'VIRTUAL',
    name: 'cast',
    size: { width: 720, height: 480 },
    density: 160,
  });
}

/** What `DisplayManager.createVirtualDisplay` makes to mirror a display. It has a density of 1. */
export function mirrorDisplay(id: number, name: string, size: Size): Display {
  const physicalId = String(11529215046816944128n + BigInt(id));
  return new Display({
    id,
    physicalId,
    port: 0,
    type: 'VIRTUAL',
    name,
    size,
    density: 1,
    mirror: true,
  });
}
