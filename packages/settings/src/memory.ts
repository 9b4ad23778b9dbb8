// A server runs for weeks, and passes frames of several megabytes. Left alone, V8 and glibc both
// hold on to far more of those than is in use. This file loads before all else, so it imports little.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

type Execve = (file: string, args: string[], env: NodeJS.ProcessEnv) => never;

export interface MemoryLimits {
  /** The program's `import.meta.url`. A launcher that only imports it is not started again. */
  entry: string;
  /** The flags of V8 that only a starting process can take. */
  flags: string[];
  /** glibc returns a freed block to the system only if it is at least this large. */
  largeBlockKb: number;
}

/** Lists the variables that were set only for the new start. */
const ADDED = 'MALLOC_VARIABLES_ADDED';
/** Less than a phone's frame. */
const COLLECT_ABOVE_BYTES = 8 * 1024 * 1024;
/** By then the reply has been written. */
const COLLECT_AFTER_MS = 5;

const load = createRequire(import.meta.url);

/** Call it first, as it may start this program again, in the same process. */
export function startWithLimits(limits: MemoryLimits): void {
  const { env } = process;
  const added = env[ADDED];
  if (added === undefined) return restartWith(limits);
  // Programs that the server starts, such as a browser, keep glibc's defaults.
  for (const name of [ADDED, ...added.split(',')]) Reflect.deleteProperty(env, name);
}

/**
 * Unless the size of a large block is fixed, which only a starting process can do, glibc raises it
 * to the largest block so far.
 */
function restartWith({ entry, flags, largeBlockKb }: MemoryLimits): void {
  const { execPath, execArgv, argv, env, platform, versions } = process;
  // Node has `execve` from 22.15. It would close a channel to the parent, and leave an embedder.
  const { execve } = process as { execve?: Execve };
  const isPlainNode = !process.channel && !versions.electron && !versions.bun && !versions.deno;
  if (platform !== 'linux' || !execve || !isPlainNode || env.MALLOC_MMAP_THRESHOLD_) return;
  const { existsSync, realpathSync } = load('node:fs') as typeof import('node:fs');
  // It would also close a descriptor that was passed as a file, as in `--config <(…)`.
  const hasDescriptor = [...argv, ...Object.values(env)].some((word) => word?.includes('/fd/'));
  const script = argv[1] !== undefined && existsSync(argv[1]) ? realpathSync(argv[1]) : undefined;
  if (hasDescriptor || script !== fileURLToPath(entry)) return;
  const malloc = {
    MALLOC_ARENA_MAX: '2',
    MALLOC_MMAP_THRESHOLD_: String(largeBlockKb * 1024),
    // Each frame then lands on new memory, which costs far fewer faults in huge pages.
    GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1',
  };
  const added = Object.keys(malloc).filter((name) => env[name] === undefined);
  const given = execArgv.filter((flag) => flag !== '--');
  try {
    execve(execPath, [execPath, ...flags, ...given, '--', ...argv.slice(1)], {
      ...malloc,
      ...env,
      [ADDED]: added.join(','),
    });
  } catch {
    // Node's permission model refuses it, and the server works without it.
  }
}

/**
 * Gives a function to call after each reply, which frees what the calls have finished with. V8 lets
 * 64 MB of frames pile up, and an idle server would keep them.
 */
export function garbageCollector(): () => void {
  let collect: (() => void) | undefined;
  let keptBytes = usedBytes();
  let timer: NodeJS.Timeout | undefined;
  const check = (): void => {
    keptBytes = Math.min(keptBytes, usedBytes());
    if (usedBytes() - keptBytes < COLLECT_ABOVE_BYTES) return;
    (collect ??= exposeCollector())();
    keptBytes = usedBytes();
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(check, COLLECT_AFTER_MS).unref();
  };
}

function usedBytes(): number {
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function exposeCollector(): () => void {
  const v8 = load('node:v8') as typeof import('node:v8');
  v8.setFlagsFromString('--expose-gc');
  // Buffers are then gone by the time that the collection returns.
  v8.setFlagsFromString('--no-concurrent-array-buffer-sweeping');
  return (load('node:vm') as typeof import('node:vm')).runInNewContext('gc') as () => void;
}
