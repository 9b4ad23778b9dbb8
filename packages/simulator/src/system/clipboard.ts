import type { Faults } from '../faults.ts';
import { FIXED_MS } from '../timings.ts';
import { uptime } from './clock.ts';

/** The extras of a clip's description that SystemUI reads. */
export interface ClipExtras {
  /** `com.android.systemui.SUPPRESS_CLIPBOARD_OVERLAY`. */
  suppressOverlay?: boolean;
  /** `android.content.extra.IS_SENSITIVE`. */
  sensitive?: boolean;
}

/** The clipboard as the shell user reaches it, and SystemUI's preview of each new clip. */
export class Clipboard {
  text = '';
  private readonly api: number;
  private readonly faults: Faults;
  private previewed = { text: '', until: 0 };

  constructor(api: number, faults: Faults) {
    this.api = api;
    this.faults = faults;
  }

  /** `getPrimaryClip`, which gives null while the device is locked. */
  getPrimaryClip(): string | undefined {
    return this.faults.locked ? undefined : this.text;
  }

  /** The preview of a new clip replaces that of the last. One with no text says only "Copied". */
  setPrimaryClip(text: string, { suppressOverlay, sensitive }: ClipExtras = {}): void {
    this.text = text;
    if (this.api < 33 || suppressOverlay) return;
    this.previewed = {
      text: sensitive ? '••••••' : text || 'Copied',
      until: uptime() + FIXED_MS.clipboardPreview,
    };
  }

  /** The text of the preview that is on screen. */
  get preview(): string | undefined {
    return uptime() < this.previewed.until ? this.previewed.text : undefined;
  }
}
