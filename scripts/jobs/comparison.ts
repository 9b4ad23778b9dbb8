// Counts what the jobs cost us and mobile-mcp, and writes the tables.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { BACKENDS, type Backend, type Job } from './job.ts';
import type { Exchange } from './server.ts';
import { STYLES, type Style } from './user.ts';

export const RIVAL = 'mobile-mcp';
const TARGETS = { calls: 0.5, tokens: 0.15 };
/** The long side that mobile-mcp asks for. On plain adb it sends the full size, which costs more. */
const IMAGE_SIDE = 1024;
/** See https://docs.claude.com/en/docs/vision. */
const PIXELS_PER_TOKEN = 750;

const TITLES: Record<Style, string> = {
  batched: 'Both sides batch',
  single: 'Neither side batches',
};
const METHOD = `Tokens are o200k, of arguments and replies. Tool lists and tool names are left out.
A goal names its elements by their labels, so we look first only for one that it does not name.
"Text only" leaves out mobile-mcp's screenshots, and the calls that take them.
Times are this host's, with no model of a phone. They leave out the pause that follows input which does not wait for the app.`;

export interface Run {
  job: Job;
  side: Backend | typeof RIVAL;
  style?: Style;
  passed: boolean;
  fault?: string;
  exchanges: Exchange[];
}

interface Cost {
  calls: number;
  tokens: number;
  seconds: number;
}

/** `everyJob` gives each job its place: every third one is set aside, and no reply is tuned on it. */
export function comparison(runs: Run[], everyJob: Job[]): string {
  const sections = STYLES.flatMap((style) => {
    const own = runs.filter((run) => run.style === style);
    if (own.length === 0) return [];
    const isSetAside = (job: Job): boolean => everyJob.indexOf(job) % 3 === 2;
    const leftOut = own
      .filter(({ passed }) => !passed)
      .map(
        ({ job, side, fault = 'it was not run' }) => `Left out: ${job.name} on ${side}: ${fault}`,
      );
    return [`## ${TITLES[style]}`, jobTable(own, isSetAside), totals(own, isSetAside), ...leftOut];
  });
  return [...sections, METHOD].join('\n\n');
}

function jobTable(runs: Run[], isSetAside: (job: Job) => boolean): string {
  const sides = [...new Set(runs.map(({ side }) => side))];
  const rows = [...new Set(runs.map(({ job }) => job))].map((job) => {
    const of = (side: string): Run | undefined =>
      runs.find((run) => run.job === job && run.side === side);
    const cells = sides.map(of).map((run) => {
      if (!run?.passed) return run ? 'failed' : 'n/a';
      const { calls, tokens, seconds } = costOf(run.exchanges);
      return `${calls}, ${tokens}, ${seconds.toFixed(1)}`;
    });
    const images = costOf(of(RIVAL)?.exchanges.filter(({ image }) => image) ?? []);
    const name = `${job.name}${isSetAside(job) ? ' (set aside)' : ''}`;
    return [name, ...cells, images.calls > 0 ? `${images.calls}, ${images.tokens}` : ''];
  });
  const heads = sides.map((side) => `${side}: calls, tokens, s`);
  return table(['Job', ...heads, 'Of those, screenshots'], rows);
}

function totals(runs: Run[], isSetAside: (job: Job) => boolean): string {
  const passedOn = (side: Run['side']): Run[] =>
    runs.filter((run) => run.side === side && run.passed);
  const groups = { all: (): boolean => true, 'set aside': isSetAside };
  const rows = BACKENDS.flatMap((backend) =>
    Object.entries(groups).flatMap(([group, isIn]) => {
      const both = (side: Run['side'], other: Run['side']): Run[] =>
        passedOn(side).filter(
          ({ job }) => isIn(job) && passedOn(other).some((run) => run.job === job),
        );
      const own = both(backend, RIVAL);
      if (own.length === 0) return [];
      const ours = costOf(own.flatMap(({ exchanges }) => exchanges));
      const unlooked = own.filter(
        ({ job, exchanges }) => job.screen && exchanges[0]?.tool !== 'observe',
      );
      const all = both(RIVAL, backend).flatMap(({ exchanges }) => exchanges);
      const kinds = { 'text only': all.filter(({ image }) => !image), 'with screenshots': all };
      return Object.entries(kinds).map(([kind, exchanges]) => {
        const theirs = costOf(exchanges);
        const shares = (['calls', 'tokens'] as const).map((key) => {
          const share = ours[key] / theirs[key];
          const verdict = share <= TARGETS[key] ? 'met' : 'MISSED';
          return `${ours[key]} / ${theirs[key]} = ${share.toFixed(3)}, ${verdict}`;
        });
        const time = `${ours.seconds.toFixed(0)} / ${theirs.seconds.toFixed(0)}`;
        const looking = ((ours.calls + unlooked.length) / theirs.calls).toFixed(3);
        return [backend, `${own.length}, ${group}`, kind, ...shares, time, looking];
      });
    }),
  );
  const targets = [`Calls (target ${TARGETS.calls})`, `Tokens (target ${TARGETS.tokens})`];
  return table(['Backend', 'Jobs', RIVAL, ...targets, 'Seconds', 'Calls if we looked first'], rows);
}

function costOf(exchanges: Exchange[]): Cost {
  const sum = (of: (exchange: Exchange) => number): number =>
    exchanges.reduce((total, exchange) => total + of(exchange), 0);
  return { calls: exchanges.length, tokens: sum(tokensOf), seconds: sum(({ ms }) => ms) / 1000 };
}

function tokensOf({ args, text, image }: Exchange): number {
  const scale = image ? Math.min(1, IMAGE_SIDE / Math.max(image.width, image.height)) : 0;
  const pixels = image ? image.width * image.height * scale ** 2 : 0;
  return (
    countTokens(JSON.stringify(args)) + countTokens(text) + Math.ceil(pixels / PIXELS_PER_TOKEN)
  );
}

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
