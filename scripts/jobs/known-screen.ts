type Line = [ref: string, rest: string];

/** What a reader of our replies knows of the screen: the last whole one, with each diff since. */
export class KnownScreen {
  readonly #lines = new Map<string, string>();
  #lastReply: Line[] = [];

  read(reply: string): void {
    if (/^e\d+ /m.test(reply)) this.#lines.clear();
    for (const [, one, many] of reply.matchAll(/^- (?:(e\d+)|\d+ gone: (.*))/gm)) {
      for (const [, first, last = first] of (one ?? many ?? '').matchAll(/e(\d+)(?:-e(\d+))?/g)) {
        for (let at = Number(first); at <= Number(last); at++) this.#lines.delete(`e${at}`);
      }
    }
    this.#lastReply = [...reply.matchAll(/^(?:[+~] )?(e\d+) (.*)/gm)].map(
      ([, ref = '', line = '']) => [ref, line],
    );
    for (const [ref, line] of this.#lastReply) this.#lines.set(ref, line);
  }

  get isKnown(): boolean {
    return this.#lines.size > 0;
  }

  has(text: string): boolean {
    return [...this.#lines.values()].some((line) => line.includes(text));
  }

  isChecked(label: string): boolean | undefined {
    const states = [...this.#lines.values()]
      .filter((line) => line.includes(`"${label}`))
      .map((line) => /" (on|off)\b[^"]*$/.exec(line)?.[1]);
    const state = states.find(Boolean);
    return state === undefined ? undefined : state === 'on';
  }

  /** The ref of a line in the last reply, or else of one that is still on the screen. */
  ref(patterns: RegExp[]): string {
    const ref = refIn(this.#lastReply, patterns) ?? refIn([...this.#lines], patterns);
    if (!ref) throw new Error(`the replies have no line like ${patterns.join(' and then ')}`);
    return ref;
  }
}

/** Each pattern is looked for below the line of the one before. */
function refIn(lines: Line[], patterns: RegExp[]): string | undefined {
  let at = -1;
  for (const pattern of patterns) {
    at = lines.findIndex(([, line], index) => index > at && pattern.test(line));
    if (at < 0) return undefined;
  }
  return lines[at]?.[0];
}
