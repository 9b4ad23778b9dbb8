// A rig runs for weeks, and passes frames of several megabytes. Left alone, V8 and glibc both hold
// on to far more of those than is in use.
import { setFlagsFromString } from 'node:v8';

type Execve = (file: string, args: string[], env: NodeJS.ProcessEnv) => never;

/** Keeps the rig's memory from growing. Call it first, as it may start this program again, in the same process. */
export function keepMemorySteady(): void {
  const { execPath, execArgv, argv, env, platform } = process;
  // glibc returns a freed block to the system only if it is over this size. Unless that is fixed,
  // which only a starting process can do, it rises to the largest block so far.
  if (platform === 'linux' && env.MALLOC_MMAP_THRESHOLD_ === undefined) {
    // Newer Nodes would otherwise grow their young generation to 128 MB.
    const flags = ['--max-semi-space-size=16', ...execArgv.filter((flag) => flag !== '--')];
    const malloc = { MALLOC_ARENA_MAX: '2', MALLOC_MMAP_THRESHOLD_: String(128 * 1024) };
    // Node has `execve` from 22.15.
    const { execve } = process as { execve?: Execve };
    execve?.(execPath, [execPath, ...flags, '--', ...argv.slice(1)], { ...malloc, ...env });
  }
  setFlagsFromString('--heap-growing-percent=30');
}
