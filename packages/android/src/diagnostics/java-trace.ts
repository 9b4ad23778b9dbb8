import { packageOf, type Crash } from './crash.ts';

export const MAX_FRAMES = 5;

const PLATFORM =
  /^(android|androidx|java|javax|jdk|sun|dalvik|libcore|kotlin|kotlinx|com\.android\.(internal|server)|com\.google\.android\.material)\./;
// Binder adds the other side's stack as a cause, which has no message of its own.
// Parcel.readException: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/os/Parcel.java;l=3232
const REMOTE_STACK = /^android\.os\.RemoteException: Remote stack trace/;

interface Thrown {
  message: string[];
  frames: string[];
}

/** Reads what `printStackTrace` writes. */
export function parseJavaTrace(
  lines: readonly string[],
  process: string,
): Pick<Crash, 'cause' | 'wrappedIn' | 'frames'> {
  const chain = splitCauses(lines).filter(({ message }) => !REMOTE_STACK.test(message[0] ?? ''));
  const [outermost, ...causes] = chain.map(({ message }) => message.join(' ').trim());
  const stacks = chain.map(({ frames }) => frames).reverse();
  return {
    cause: causes.at(-1) || outermost || 'an uncaught exception that was not logged',
    wrappedIn: causes.length > 0 ? outermost : undefined,
    frames: ownFrames(stacks, process),
  };
}

function splitCauses(lines: readonly string[]): Thrown[] {
  let current: Thrown = { message: [], frames: [] };
  const chain = [current];
  let suppressed = false;
  for (const line of lines) {
    const frame = /^\s+at (\S+\(.*)/.exec(line)?.[1];
    // The causes of a suppressed exception are indented, and are not the crash's.
    if (line.startsWith('Caused by: ')) {
      current = { message: [line.slice('Caused by: '.length)], frames: [] };
      chain.push(current);
      suppressed = false;
    } else if (/^\s+Suppressed: /.test(line)) suppressed = true;
    else if (suppressed || /^\s+\.\.\. \d+ more/.test(line)) continue;
    else if (frame) current.frames.push(frame);
    else if (current.frames.length === 0) current.message.push(line.trim());
  }
  return chain;
}

/** The app's frames in the first stack that has any; failing that a library's, then the top. */
export function ownFrames(stacks: readonly string[][], process: string): string[] {
  // A build variant adds a suffix such as ".debug" to the package, and not to the classes.
  const prefix = `${packageOf(process).split('.').slice(0, 3).join('.')}.`;
  const tiers = [
    (frame: string): boolean => frame.startsWith(prefix),
    (frame: string): boolean => !PLATFORM.test(frame),
    (): boolean => true,
  ];
  const choices = tiers.flatMap((keep) => stacks.map((frames) => frames.filter(keep)));
  return choices.find((frames) => frames.length > 0)?.slice(0, MAX_FRAMES) ?? [];
}

/** `com.example.Foo.bar(Foo.kt:12)` without its package. Leaves a native frame as it is. */
export function shortFrame(frame: string): string {
  return frame.replace(/^(?:\w+\.)+(?=[\w$-]+\.[\w$<>-]+\()/, '');
}
