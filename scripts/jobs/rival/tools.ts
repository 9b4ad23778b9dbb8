import type { Frame, Point } from '@thumbwright/core';
import { decodeImage } from '@thumbwright/imaging';
import type { Args, Exchange } from '../server.ts';
import type { Direction } from '../steps.ts';
import { PAUSE_MS, type Style } from '../user.ts';
import { findItem, parseListing, pointIn, type Item, type Pattern } from './listing.ts';
import type { RivalServer } from './server.ts';

/** mobile-mcp's tools, used by a model that remembers each position that it has seen. */
export class RivalTools {
  readonly exchanges: Exchange[] = [];
  /** Newest first. A swipe voids them. */
  listings: Item[][] = [];
  /** No input has followed the newest listing. */
  listedLast = false;
  onListing: ((items: Item[]) => Promise<void>) | undefined;
  readonly #server: RivalServer;
  readonly #style: Style;
  readonly #queued: { name: string; arguments: Args }[] = [];
  /** The inputs of the next call. */
  #pauses = 0;

  constructor(server: RivalServer, style: Style) {
    this.#server = server;
    this.#style = style;
  }

  async list(): Promise<Item[]> {
    const { text } =
      this.#queued.length > 0
        ? await this.#sendBatch({ listElementsAtEnd: true })
        : await this.#call('mobile_list_elements_on_screen');
    const items = parseListing(text);
    this.listings.unshift(items);
    this.listedLast = true;
    await this.onListing?.(items);
    return items;
  }

  /** A batch cannot hold a screenshot. */
  async screenshot(): Promise<Frame> {
    await this.send();
    const { picture } = await this.#call('mobile_take_screenshot');
    if (!picture) throw new Error('mobile_take_screenshot gave no image');
    return picture;
  }

  seen(...patterns: Pattern[]): Item | undefined {
    return this.listings.map((items) => findItem(items, patterns)).find(Boolean);
  }

  /** It lists the screen only if no earlier listing has the element. */
  async find(...patterns: Pattern[]): Promise<Item> {
    const item = this.seen(...patterns) ?? findItem(await this.list(), patterns);
    if (!item) throw new Error(`its listing has no ${patterns.join(' and then ')}`);
    return item;
  }

  async tap(...patterns: Pattern[]): Promise<void> {
    await this.click(pointIn((await this.find(...patterns)).bounds));
  }

  click(point: Point): Promise<void> {
    return this.#input('mobile_click_on_screen_at_coordinates', { ...point });
  }

  longPress(point: Point, duration?: number): Promise<void> {
    return this.#input('mobile_long_press_on_screen_at_coordinates', { ...point, duration });
  }

  keys(text: string, submit = false): Promise<void> {
    return this.#input('mobile_type_keys', { text, submit });
  }

  press(button: string): Promise<void> {
    return this.#input('mobile_press_button', { button });
  }

  launch(packageName: string): Promise<void> {
    return this.#input('mobile_launch_app', { packageName });
  }

  swipe(direction: Direction, from?: Point & { distance: number }): Promise<void> {
    this.listings = [];
    return this.#input('mobile_swipe_on_screen', { direction, ...from });
  }

  /** Sends the input that waits for a batch. */
  async send(): Promise<void> {
    if (this.#queued.length > 1) await this.#sendBatch();
    for (const step of this.#queued.splice(0)) await this.#call(step.name, step.arguments);
  }

  async #input(name: string, args: Args): Promise<void> {
    this.#queued.push({ name, arguments: args });
    this.listedLast = false;
    this.#pauses += args.submit ? 2 : 1;
    if (this.#style === 'single') await this.send();
  }

  #sendBatch(more?: Args): Promise<{ text: string }> {
    return this.#call('mobile_batch_commands', { steps: this.#queued.splice(0), ...more });
  }

  async #call(tool: string, given?: Args): Promise<{ text: string; picture?: Frame }> {
    const args = { device: this.#server.serial, ...given };
    const started = performance.now();
    const { text, png, failed } = await this.#server.call(tool, args);
    const ms = performance.now() - started - this.#pauses * PAUSE_MS;
    this.#pauses = 0;
    const picture = png && (await decodeImage(png));
    const image = picture && { width: picture.width, height: picture.height };
    this.exchanges.push({ tool, args, text, ms, image });
    if (failed)
      throw new Error(`${tool} failed: ${text.match(/.*(?:failed:|Please|Error).*/)?.[0]}`);
    return { text, picture };
  }
}
