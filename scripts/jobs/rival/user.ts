import type { Frame } from '@thumbwright/core';
import { cropFrame } from '@thumbwright/imaging';
import type { Job, Result } from '../job.ts';
import type { Exchange } from '../server.ts';
import type { TestDevice } from '../test-device.ts';
import type { Style } from '../user.ts';
import { follow } from './follow.ts';
import { findItem, type Item } from './listing.ts';
import { SCRIPTS } from './scripts.ts';
import type { RivalServer } from './server.ts';
import { RivalTools } from './tools.ts';

/** Does one job with mobile-mcp, and then looks at the screen once to confirm it. */
export class RivalUser {
  readonly #tools: RivalTools;
  readonly #device: Pick<TestDevice, 'picture'>;
  /** The screen as it was when each element was listed. These pictures are the judge's own. */
  readonly #pictures = new Map<Item, Frame>();
  #listing: Item[] = [];
  #picture: Frame | undefined;

  constructor(server: RivalServer, style: Style, device: Pick<TestDevice, 'picture'>) {
    this.#device = device;
    this.#tools = new RivalTools(server, style);
  }

  get exchanges(): Exchange[] {
    return this.#tools.exchanges;
  }

  async do({ name, steps, shows }: Job): Promise<void> {
    const tools = this.#tools;
    if (shows?.checked) {
      tools.onListing = async (items) => {
        const picture = await this.#device.picture();
        for (const item of items) this.#pictures.set(item, picture);
      };
    }
    await (SCRIPTS[name] ?? follow)(tools, steps);
    // On plain adb its listing has no checked states.
    if (shows?.checked) this.#picture = await tools.screenshot();
    else if (shows) this.#listing = await tools.list();
    else await tools.send();
  }

  confirm({ texts = [], gone = [], checked = {} }: Result): void {
    const names = this.#listing.flatMap((item) => item.names);
    const unseen = [
      ...texts.filter((text) => !names.some((name) => name.includes(text))),
      ...gone.filter((text) => findItem(this.#listing, [text])).map((text) => `${text} gone`),
      ...Object.keys(checked).filter((label) => !this.#looksChanged(label)),
    ];
    if (unseen.length > 0) throw new Error(`the last reply does not show ${unseen.join(', ')}`);
  }

  /** Whether the control's row in the screenshot differs from how it looked when it was listed. */
  #looksChanged(label: string): boolean {
    const item = this.#tools.seen(label);
    const [before, after] = [item && this.#pictures.get(item), this.#picture];
    if (!item || !before || !after) return false;
    const row = { ...item.bounds, left: 0, right: after.width };
    return Buffer.compare(cropFrame(before, row).data, cropFrame(after, row).data) !== 0;
  }
}
