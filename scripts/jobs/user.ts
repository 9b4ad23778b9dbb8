import type { Args, Server } from './server.ts';

const JOB_MS = 180_000;

/** The tools as one job uses them. A call that errs or falls back ends the job. */
export class User {
  readonly transcript: string[] = [];
  readonly #server: Server;
  readonly #deadline = AbortSignal.timeout(JOB_MS);
  #lastReply = '';

  constructor(server: Server) {
    this.#server = server;
  }

  async call(tool: string, args: Args = {}): Promise<void> {
    this.transcript.push(`> ${tool} ${JSON.stringify(args)}`);
    const { text, failed, fallback } = await this.#server.call(tool, args, this.#deadline);
    this.transcript.push(text);
    this.#lastReply = text;
    if (failed) throw new Error(`${tool} failed: ${text.split('\n')[0]}`);
    if (fallback) throw new Error(`${tool} fell back: ${fallback}`);
  }

  tap(target: string, more?: Args): Promise<void> {
    return this.call('tap', { target, ...more });
  }

  /** Fills a field, or sets a picker, slider or dropdown. */
  type(target: string, text: string, more?: Args): Promise<void> {
    return this.call('type_text', { target, text, ...more });
  }

  scrollTo(until: string, more?: Args): Promise<void> {
    return this.call('swipe', { direction: 'up', until, ...more });
  }

  back(): Promise<void> {
    return this.call('press_key', { key: 'BACK' });
  }

  /**
   * The ref of a line in the last reply. With several patterns, each is looked for below the line of
   * the one before, as a reader finds the button of a row.
   */
  ref(...patterns: RegExp[]): string {
    const lines = [...this.#lastReply.matchAll(/^(?:[+~] )?(e\d+) (.*)/gm)];
    let at = -1;
    for (const pattern of patterns) {
      at = lines.findIndex(([, , line = ''], index) => index > at && pattern.test(line));
      if (at < 0) throw new Error(`the reply has no line like ${patterns.join(' and then ')}`);
    }
    return lines[at]?.[1] ?? '';
  }
}
