import picomatch from 'picomatch';
import { bad } from '../../problems.ts';

/** Matching takes time that grows steeply with this number. */
const MAX_WILDCARDS = 8;

/**
 * Matches paths as Java's globs do, which Maestro's are. There `**` stands for any characters at
 * all, even within a name, and a slash beside it must be matched. Brackets such as `(old)` are text.
 */
export function matcherOf(glob: string): (path: string) => boolean {
  if ((glob.match(/\*+/g) ?? []).length > MAX_WILDCARDS)
    throw bad(`a pattern has over ${MAX_WILDCARDS} wildcards`, 'Write several simpler ones.');
  if (glob === '') return () => false;
  const [start = '', ...rest] = glob.replace(/[()|+@]/g, '\\$&').split(/\*{2,}/);
  const forms = rest.reduce(
    (starts, part) => starts.flatMap((each) => [`${each}*${part}`, `${each}*/**/*${part}`]),
    [start],
  );
  return picomatch(forms, { dot: true, nonegate: true, noextglob: true, posix: true });
}
