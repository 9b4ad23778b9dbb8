/** What a device's `input` command offers. */
export interface InputCapabilities {
  sources: string[];
  /** Whether `input` takes `-d`, and so reaches displays other than the first. */
  displays: boolean;
  /** The verb that sends a single down, move or up. */
  motion?: 'motionevent' | 'event';
  cancel: boolean;
  longPress: boolean;
  doubleTap: boolean;
  /** One key can be held for a given time. */
  keyDuration: boolean;
  combination: boolean;
  /** A combination can be held for a given time. Meta state arrived in the same release. */
  timedCombination: boolean;
}

/** Reads the help that `input` prints. Undefined when the text is something else. */
export function parseInputHelp(help: string): InputCapabilities | undefined {
  const usageOf = (verb: string): string | undefined =>
    new RegExp(`^[ \\t]*(?:input )?${verb} (.*)`, 'm').exec(help)?.[1];
  const keyevent = usageOf('keyevent');
  if (keyevent === undefined) return undefined;
  const motion = (['motionevent', 'event'] as const).find(usageOf);
  const combination = usageOf('keycombination');
  const sources = /The sources are:((?:\s+[a-z]+(?= *\r?\n))*)/.exec(help)?.[1] ?? '';
  return {
    sources: sources.match(/\w+/g) ?? [],
    displays: /\[-d\b/.test(help),
    motion,
    cancel: (motion && usageOf(motion)?.includes('CANCEL')) ?? false,
    longPress: keyevent.includes('--longpress'),
    doubleTap: keyevent.includes('--doubletap'),
    keyDuration: keyevent.includes('--duration'),
    combination: combination !== undefined,
    timedCombination: combination?.includes('-t ') ?? false,
  };
}
