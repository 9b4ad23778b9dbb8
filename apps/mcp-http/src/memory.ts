// A rig runs for weeks, and passes frames of several megabytes. Left alone, V8 and glibc both hold
// on to far more of those than is in use.
import { setFlagsFromString } from 'node:v8';

type Execve = (file: string, args: string[], env: NodeJS.ProcessEnv) => never;

/** Call it first: it may start this program again, in the same process. */
export function keepMemorySteady(): void {
  const { execPath, execArgv, argv, env, platform } = process;
  // glibc returns a freed block to the system only if it is over this size. Unless that is fixed,
  // which only a starting process can do, it rises to the largest block so far.
  if (platform === 'linux' && env.MALLOC_MMAP_THRESHOLD_ === undefined) {
    const args = [execPath, ...execArgv.filter((flag) => flag !== '--'), '--', ...argv.slice(1)];
    // Node has this from 22.15.
    const { execve } = process as { execve?: Execve };
    execve?.(execPath, args, { ...env, MALLOC_MMAP_THRESHOLD_: String(256 * 1024) });
  }
  setFlagsFromString('--heap-growing-percent=30');
}
